package dev.paddock.views.submission.submit;

import static java.util.stream.Collectors.joining;

import dev.paddock.model.problem.Problem;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.spec.SpecChange;
import dev.paddock.services.submission.Resubmissions;
import dev.paddock.services.submission.Submitter;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.ViewContext;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** What the form adds for a new version of an earlier submission: how it differs, and what to do with the earlier one. */
public final class ResubmissionViewModel {
    /** Whether to run on the previous version's server. It counts only while nothing stands in the way. */
    public final BooleanProperty share = new SimpleBooleanProperty();

    /** Whether to deactivate the previous version once this one has passed. */
    final BooleanProperty replace = new SimpleBooleanProperty();

    final BooleanProperty sameCommit = new SimpleBooleanProperty();
    final Submission previous;
    private final Resubmissions resubmissions;
    private final ReadOnlyStringWrapper advice = new ReadOnlyStringWrapper("");

    /** The Hub's latest answer on the new version's commit; null while it is being asked. */
    private final ObjectProperty<Resubmissions.@Nullable Plan> lookedUp = new SimpleObjectProperty<>();

    private final ObservableValue<String> changes;

    private final ObservableValue<String> obstacleToSharing;

    /**
     * @param draft null while the form has a mistake
     * @param prefill takes the change that is advised against the previous version's failure
     */
    ResubmissionViewModel(
            ViewContext context,
            Resubmissions resubmissions,
            Submission previous,
            ObservableValue<Submitter.@Nullable Draft> draft,
            Consumer<Map<String, ?>> prefill) {
        this.previous = previous;
        this.resubmissions = resubmissions;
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
        changes = Bindings.createStringBinding(() -> describe(draft.getValue()), draft, lookedUp);
        obstacleToSharing = Bindings.createStringBinding(
                () -> Optional.ofNullable(draft.getValue())
                        .flatMap(now -> plan(now).obstacleToSharing())
                        .orElse(""),
                draft,
                lookedUp);
        Optional.ofNullable(previous.failure()).map(Problem::cause).ifPresent(cause -> {
            advice.set("v" + previous.id().version() + " failed. " + cause);
            context.attempt(
                    () -> resubmissions.fix(previous),
                    fix -> fix.ifPresent(change -> {
                        prefill.accept(change);
                        advice.set(advice.get() + " The advised change is filled in.");
                    }));
        });
    }

    /** What differs from the previous version, a line for each field, the commit that the Hub would give it included. */
    ObservableValue<String> changes() {
        return changes;
    }

    /** Why the previous version failed, and what has been changed for it; empty if it did not fail. */
    ObservableValue<String> advice() {
        return advice.getReadOnlyProperty();
    }

    /** The words of each offer are empty where it does not apply. */
    Optional<String> replaceOffer() {
        return Optional.of("Deactivate v" + previous.id().version() + " once this version passes")
                .filter(_ -> !previous.imported()
                        && !previous.isProtected()
                        && (previous.status() == Status.DEPLOYED || previous.status() == Status.PENDING));
    }

    Optional<String> shareOffer() {
        return Optional.ofNullable(previous.deployment())
                .filter(deployment -> !deployment.users().isEmpty())
                .map(_ -> "Share the server of v" + previous.id().version() + " (no GPU)");
    }

    Optional<String> sameCommitOffer() {
        return Resubmissions.commitOf(previous)
                .map(commit -> "Keep the commit of v" + previous.id().version() + ", " + commit.substring(0, 7));
    }

    /** @return what submits a draft with the choices as they are now, on any thread */
    Function<Submitter.Draft, SubmissionId> submitting() {
        boolean replacing = replace.get();
        boolean sharing = share.get() && obstacleToSharing.getValue().isEmpty();
        return draft -> resubmissions.submit(resubmissions.plan(previous, draft), replacing, sharing);
    }

    ObservableValue<String> obstacleToSharing() {
        return obstacleToSharing;
    }

    private Resubmissions.Plan plan(Submitter.Draft draft) {
        Resubmissions.Plan known = lookedUp.get();
        return new Resubmissions.Plan(
                previous,
                draft,
                known == null ? null : known.commit(),
                known == null ? "Asking the Hub for the commit…" : known.doubt());
    }

    private String describe(Submitter.@Nullable Draft draft) {
        if (draft == null) {
            return "Shown once every field is valid.";
        }
        Resubmissions.Plan plan = plan(draft);
        String lines = Stream.concat(plan.changes().stream().map(SpecChange::toString), Stream.ofNullable(plan.doubt()))
                .collect(joining("\n"));
        return lines.isEmpty() ? "Nothing has changed." : lines;
    }
}
