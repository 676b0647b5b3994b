package dev.paddock.views.overview;

import dev.paddock.model.monitoring.TimeRange;
import dev.paddock.services.overview.Handovers;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.ViewContext;
import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.property.SimpleObjectProperty;

/** The summary of a shift, for the targets in the header's scope. */
public final class HandoverViewModel {
    static final List<String> LENGTHS = List.of("8h", "12h", "24h", "3d", "7d");

    final ObjectProperty<String> length = new SimpleObjectProperty<>("12h");
    final Live<String> live;
    private final ViewContext context;
    private final ReadOnlyStringWrapper markdown = new ReadOnlyStringWrapper("");

    public HandoverViewModel(ViewContext context, Handovers handovers) {
        this.context = context;
        live = new Live<>(context.tasks(), markdown::set);
        String target = context.scopedTarget();
        length.subscribe(chosen -> {
            markdown.set("");
            live.show(() -> handovers.of(TimeRange.duration(chosen), target).markdown(context.zone()));
        });
    }

    /** Empty until it has been read. */
    ReadOnlyStringProperty markdown() {
        return markdown.getReadOnlyProperty();
    }

    void save() {
        String text = markdown.get();
        context.saveText(
                "handover-" + context.now().getValue().atZone(context.zone()).toLocalDate() + ".md",
                () -> out -> out.write(text));
    }
}
