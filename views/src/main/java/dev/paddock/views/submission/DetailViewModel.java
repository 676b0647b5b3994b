package dev.paddock.views.submission;

import dev.paddock.model.engine.StageRun;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.subject.Topic;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.text.Units;
import dev.paddock.services.submission.Submissions;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.ViewContext;
import dev.paddock.views.logs.LogPlace;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The live state of whatever is selected, which the tabs and the actions follow. */
public final class DetailViewModel {
    public final ObjectProperty<SubmissionPage> page = new SimpleObjectProperty<>(SubmissionPage.LOGS);
    public final LogPlace log = new LogPlace();
    private final Live<List<SubmissionState>> live;
    private final ReadOnlyObjectWrapper<List<SubmissionState>> states = new ReadOnlyObjectWrapper<>(List.of());
    private final ObservableValue<@Nullable SubmissionState> single =
            states.map(all -> all.size() == 1 ? all.getFirst() : null);

    /** @param listed a submission's state as the table has it, which is shown until it has been read afresh */
    public DetailViewModel(
            ViewContext context,
            Submissions submissions,
            ObservableValue<List<SubmissionId>> selected,
            Function<SubmissionId, Optional<SubmissionState>> listed) {
        this.live = new Live<>(context.tasks(), states::set);
        selected.subscribe(ids -> {
            // The former selection must go at once, or an action would reach it.
            List<SubmissionState> known =
                    ids.stream().flatMap(id -> listed.apply(id).stream()).toList();
            states.set(known.size() == ids.size() ? known : List.of());
            live.show(() -> ids.stream().map(submissions::state).toList());
        });
        // What could not be read must not be shown, or acted on, as if it were current.
        live.error().subscribe(error -> {
            if (!error.isEmpty()) {
                states.set(List.of());
            }
        });
        context.changes().listen(changed -> {
            if (selected.getValue().stream().anyMatch(id -> changed.touches(id, Topic.STATE))) {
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

    /** Narrows the log to a stage. Asked again, it shows the whole log. */
    public void showLogOf(StageRun stage) {
        log.stage.set(page.get() == SubmissionPage.LOGS && stage.name().equals(log.stage.get()) ? null : stage.name());
        page.set(SubmissionPage.LOGS);
    }

    /** What an imported page lacks; empty if nothing. */
    ObservableValue<String> importNotes() {
        return single.map(state -> state.submission().reported())
                .map(page -> String.join(" ", page.notes()))
                .orElse("");
    }

    public Live<?> live() {
        return live;
    }
}
