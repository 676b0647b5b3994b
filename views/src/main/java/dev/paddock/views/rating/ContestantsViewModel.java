package dev.paddock.views.rating;

import dev.paddock.model.fields.FormField;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.rating.Contestants;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.sweep.Sweep;
import dev.paddock.services.rating.Arena;
import dev.paddock.services.sweep.Sweeps;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.ViewContext;
import dev.paddock.views.form.Dialogs;
import dev.paddock.views.form.FormDialogViewModel;
import java.util.List;
import java.util.Map;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** Who may meet in the Arena and before the judge: all, a sweep, or a pair. */
final class ContestantsViewModel {
    private static final int RECENT_SWEEPS = 10;

    final ObjectProperty<Contestants> chosen;
    private final ViewContext context;
    private final Arena arena;
    private final Dialogs dialogs;
    private final ObjectProperty<List<Sweep>> sweeps = new SimpleObjectProperty<>(List.of());

    ContestantsViewModel(
            ViewContext context,
            Arena arena,
            Sweeps all,
            Dialogs dialogs,
            ObjectProperty<Contestants> chosen,
            ObservableValue<Boolean> showing) {
        this.context = context;
        this.arena = arena;
        this.dialogs = dialogs;
        this.chosen = chosen;
        var live = new Live<List<Sweep>>(context.tasks(), sweeps::set);
        live.show(() -> all.list().stream()
                .filter(sweep -> sweep.kept() == null)
                .limit(RECENT_SWEEPS)
                .toList());
        live.followWhile(showing, context.changes(), Sweep.TOPIC);
    }

    /** The latest that have no winner yet. */
    ObservableValue<List<Sweep>> sweeps() {
        return sweeps;
    }

    void choosePair() {
        String target = context.scopedTarget();
        context.attempt(
                () -> arena.answering(target).stream()
                        .map(SubmissionId::toString)
                        .toList(),
                names -> {
                    if (names.size() < 2) {
                        context.messages().tell(Tone.NEUTRAL, "Fewer than two models are answering.");
                        return;
                    }
                    dialogs.open(
                            new FormDialogViewModel.Words(
                                    "Choose a pair",
                                    "Every battle is then between these two, on random sides.",
                                    "Choose"),
                            List.of(
                                    FormField.choice("one", "One", names, ""),
                                    FormField.choice("other", "The other", names, "")),
                            Map.of("one", names.getFirst(), "other", names.getLast()),
                            values -> values,
                            values -> {
                                List<SubmissionId> pair = values.values().stream()
                                        .map(SubmissionId::parse)
                                        .distinct()
                                        .toList();
                                if (pair.size() < 2) {
                                    throw new BadInputException("Choose two different models.");
                                }
                                return () -> chosen.set(Contestants.of(pair));
                            });
                });
    }
}
