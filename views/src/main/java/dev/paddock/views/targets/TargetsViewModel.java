package dev.paddock.views.targets;

import dev.paddock.model.subject.Topic;
import dev.paddock.services.targets.setup.TargetSetup;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.ViewContext;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The workspace's targets, and the one that the window looks at. */
public final class TargetsViewModel {

    private final ViewContext context;
    private final ReadOnlyObjectWrapper<List<TargetSetup.Entry>> entries = new ReadOnlyObjectWrapper<>(List.of());
    private final ReadOnlyObjectWrapper<TargetSetup.@Nullable Entry> current = new ReadOnlyObjectWrapper<>();
    private final Live<List<TargetSetup.Entry>> listing;
    private final StringProperty wanted;

    public TargetsViewModel(ViewContext context, TargetSetup setup) {
        this.context = context;
        wanted = context.remembered().text("target", "");
        listing = new Live<>(context.tasks(), this::accept);

        listing.show(setup::list);
        context.changes().on(listing::refresh, Topic.TARGETS);
    }

    public ReadOnlyObjectProperty<List<TargetSetup.Entry>> entries() {
        return entries.getReadOnlyProperty();
    }

    /** The one that the form and the policy start from. Null until the targets have been read. */
    public ReadOnlyObjectProperty<TargetSetup.@Nullable Entry> current() {
        return current.getReadOnlyProperty();
    }

    public ObservableValue<List<String>> names() {
        return entries.map(all -> all.stream().map(TargetSetup.Entry::name).toList());
    }

    public ObservableValue<@Nullable String> currentName() {
        return current.map(TargetSetup.Entry::name);
    }

    /** The current target if that is a cluster. While the header shows all targets, any cluster serves. */
    public ObservableValue<@Nullable String> cluster() {
        return current.flatMap(chosen -> context.scoped(entries, TargetSetup.Entry::name)
                .map(all -> Stream.concat(Stream.of(chosen), all.stream())
                        .filter(entry -> entry.settings() != null)
                        .map(TargetSetup.Entry::name)
                        .findFirst()
                        .orElse(null)));
    }

    /** Those in the header's scope. */
    public ObservableValue<List<String>> readOnly() {
        return context.scoped(entries, TargetSetup.Entry::name)
                .map(all -> all.stream()
                        .filter(TargetSetup.Entry::readOnly)
                        .map(TargetSetup.Entry::name)
                        .toList());
    }

    /** Empty for all targets. */
    ObservableValue<String> scope() {
        return context.scope();
    }

    /** Narrows every screen to one target, or with an empty name widens them to all. */
    public void narrowTo(String name) {
        if (!name.isEmpty()) {
            choose(name);
        }
        context.scope().set(name);
    }

    /** It need not have been listed yet. A scope of one target moves along. */
    public void choose(String name) {
        wanted.set(name);
        entries.get().stream().filter(entry -> entry.name().equals(name)).forEach(current::set);
        if (!context.inScope(name)) {
            context.scope().set(name);
        }
        listing.refresh();
    }

    public void refresh() {
        listing.refresh();
    }

    private void accept(List<TargetSetup.Entry> read) {
        String scope = context.scope().get();
        Predicate<List<TargetSetup.Entry>> hasScope =
                all -> all.stream().anyMatch(entry -> entry.name().equals(scope));
        boolean removed = !hasScope.test(read) && (entries.get().isEmpty() || hasScope.test(entries.get()));
        if (removed) {
            context.scope().set("");
        }
        if (!read.equals(entries.get())) {
            entries.set(read);
        }
        current.set(read.stream()
                .filter(entry -> entry.name().equals(wanted.get()))
                .findFirst()
                .or(() -> read.stream().filter(TargetSetup.Entry::isDefault).findFirst())
                .orElse(read.getFirst()));
    }
}
