package dev.paddock.views.submission;

import dev.paddock.model.problem.Problem;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.text.Units;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.ViewContext;
import java.util.Collections;
import java.util.List;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The live state of whatever is selected, which the tabs and the actions follow. */
public final class DetailViewModel {
    private final Live<List<SubmissionState>> live;
    private final ReadOnlyObjectWrapper<List<SubmissionState>> states = new ReadOnlyObjectWrapper<>(List.of());
    private final ObservableValue<@Nullable SubmissionState> single =
            states.map(all -> all.size() == 1 ? all.getFirst() : null);

    public DetailViewModel(ViewContext context, ObservableValue<List<SubmissionId>> selected) {
        this.live = new Live<>(context.tasks(), states::set);
        selected.subscribe(ids ->
                live.show(() -> ids.stream().map(context.queries()::state).toList()));
        // What could not be read must not be shown, or acted on, as if it were current.
        live.error().subscribe(error -> {
            if (!error.isEmpty()) {
                states.set(List.of());
            }
        });
        context.changes().listen(changed -> {
            if (!Collections.disjoint(changed, selected.getValue())) {
                live.refresh();
            }
        });
    }

    public ReadOnlyObjectProperty<List<SubmissionState>> states() {
        return states.getReadOnlyProperty();
    }

    /** Null unless exactly one is selected. */
    public ObservableValue<@Nullable SubmissionState> single() {
        return single;
    }

    public ObservableValue<String> title() {
        return states.map(all ->
                all.size() == 1 ? all.getFirst().id().toString() : Units.count(all.size(), "submission") + " selected");
    }

    public ObservableValue<@Nullable Problem> problem() {
        return single.map(state -> state.problem().orElse(null));
    }

    /** What an imported page lacks; empty if nothing. */
    public ObservableValue<String> importNotes() {
        return single.map(state -> state.submission().reported())
                .map(page -> String.join(" ", page.notes()))
                .orElse("");
    }

    public Live<?> live() {
        return live;
    }
}
