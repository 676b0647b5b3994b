package dev.paddock.views.submission.submit;

import static java.util.stream.Collectors.joining;

import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.spec.SpecChange;
import dev.paddock.services.submission.Resubmissions;
import dev.paddock.services.submission.Submitter;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.ViewContext;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** How a resubmission differs from its previous version, the commit that the Hub would give it included. */
final class ChangesViewModel {
    /** The Hub's latest answer on the new version's commit; null while it is being asked. */
    private final ObjectProperty<Resubmissions.@Nullable Plan> lookedUp = new SimpleObjectProperty<>();

    private final ObservableValue<String> text;

    private final ObservableValue<String> obstacleToSharing;

    /** @param draft null while the form has a mistake */
    ChangesViewModel(
            ViewContext context,
            Resubmissions resubmissions,
            Submission previous,
            ObservableValue<Submitter.@Nullable Draft> draft) {
        var lookUp = new Live<Resubmissions.Plan>(context.tasks(), lookedUp::set);
        // Other fields cannot change the commit, so typing in them asks nothing.
        draft.map(now -> List.of(
                        now.target(),
                        now.spec().modelRepo(),
                        String.valueOf(now.spec().revision())))
                .subscribe(_ -> {
                    Submitter.Draft asked = draft.getValue();
                    lookedUp.set(null);
                    lookUp.show(asked == null ? null : () -> resubmissions.plan(previous, asked));
                });
        text = Bindings.createStringBinding(() -> describe(previous, draft.getValue()), draft, lookedUp);
        obstacleToSharing = Bindings.createStringBinding(
                () -> Optional.ofNullable(draft.getValue())
                        .flatMap(now -> plan(previous, now).obstacleToSharing())
                        .orElse(""),
                draft,
                lookedUp);
    }

    ObservableValue<String> text() {
        return text;
    }

    ObservableValue<String> obstacleToSharing() {
        return obstacleToSharing;
    }

    private Resubmissions.Plan plan(Submission previous, Submitter.Draft draft) {
        Resubmissions.Plan known = lookedUp.get();
        return new Resubmissions.Plan(
                previous,
                draft,
                known == null ? null : known.commit(),
                known == null ? "Asking the Hub for the commit…" : known.doubt());
    }

    private String describe(Submission previous, Submitter.@Nullable Draft draft) {
        if (draft == null) {
            return "Shown once every field is valid.";
        }
        Resubmissions.Plan plan = plan(previous, draft);
        String lines = Stream.concat(plan.changes().stream().map(SpecChange::toString), Stream.ofNullable(plan.doubt()))
                .collect(joining("\n"));
        return lines.isEmpty() ? "Nothing has changed." : lines;
    }
}
