package dev.paddock.services.submission;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.deployment.Deployment;
import dev.paddock.model.engine.Outcome;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.logs.LogLine;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.submission.spec.Capacity;
import dev.paddock.model.submission.spec.GenerationParams;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.submission.spec.SpecChange;
import dev.paddock.model.text.Sentences;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.deployment.HoldTable;
import dev.paddock.services.engine.RunTable;
import dev.paddock.services.engine.StageContext;
import dev.paddock.services.runtime.ModelRuntime;
import dev.paddock.services.runtime.Runtimes;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Versions that differ only in how they ask, and so can use one server. */
public final class Sharing {
    private static final Pattern PER_REQUEST =
            Pattern.compile("(generation_params|formatter)\\..*|reward_model|model_name|developer_uid");

    private Sharing() {}

    /** Whether two versions that differ in this field of the spec can still share a server. */
    public static boolean allowsChanging(String path) {
        return PER_REQUEST.matcher(path).matches();
    }

    /** Why a new version cannot join the server of an earlier one, if it cannot. */
    public static Optional<String> obstacle(Submission host, Submitter.Draft draft) {
        Deployment deployment = host.deployment();
        if (deployment == null || deployment.users().isEmpty()) {
            return Optional.of(host.id() + " has no server now.");
        }
        if (!host.target().equals(draft.target())) {
            return Optional.of("The server of " + host.id() + " is on " + host.target() + ".");
        }
        if (deployment.health().problem() != null) {
            return Optional.of("The server of " + host.id() + " is not answering.");
        }
        Spec spec = draft.spec();
        List<String> fixed = SpecChange.between(host.spec(), spec).stream()
                .map(SpecChange::path)
                .filter(path -> !allowsChanging(path)
                        && !(path.equals("revision")
                                && spec.revision() != null
                                && host.revision().equals(Optional.of(spec.revision()))))
                .toList();
        return fixed.isEmpty()
                ? overCapacity(host, spec)
                : Optional.of("Changing " + Sentences.list(fixed) + " takes another server.");
    }

    /** Why the server of that submission would refuse the spec's requests, if it would. */
    static Optional<String> overCapacity(Submission host, Spec spec) {
        GenerationParams params = spec.generationParams();
        Capacity room = host.capacity();
        ModelRuntime runtime = Runtimes.of(host);
        if (params.contextTokens() > room.contextTokens()) {
            return Optional.of("The server has a context of " + room.contextTokens()
                    + " tokens, and this version needs " + params.contextTokens() + ".");
        }
        return runtime.hasFixedSlots() && params.bestOf() > room.candidates()
                ? Optional.of("The server was started for a best_of of at most " + room.candidates() + ".")
                : runtime.objection(params).map(Problem::cause);
    }

    /** The others that need a submission's server now. */
    public static List<SubmissionState> others(Transaction tx, Submission submission) {
        return submission.sharesWith().stream()
                .map(new SubmissionSearch(tx)::state)
                .toList();
    }

    /** Has the others' measurements wait for the run that was just queued. They go on afterwards from where they were. */
    static void makeWayFor(Transaction tx, Submission submission) {
        for (SubmissionState other : others(tx, submission)) {
            new RunTable(tx).cancel(other.followUps());
            new RunTable(tx).queueAgain(other.followUps());
        }
    }

    /** Comes before every stage that starts or uses a server, so that no other submission's release can remove it. */
    static void holdServer(StageContext<Submission> context) {
        Submission submission = context.subject();
        if (requireNonNull(submission.deployment()).users().contains(submission.id())) {
            return;
        }
        context.journal().update(tx -> {
            var holds = new HoldTable(tx);
            if (holds.on(submission.deploymentName()).containsValue(HoldTable.Hold.RELEASING)) {
                throw new StageException(new Outcome.Waiting(
                        new Problem(
                                "The last server of its deployment is still being removed.",
                                "It starts by itself once that is gone."),
                        Duration.ofSeconds(1)));
            }
            holds.set(submission.deploymentName(), submission.id(), HoldTable.Hold.SERVER);
        });
    }

    /** Gives up a torn down submission's part in its deployment. Of two that leave at once, exactly one is the last. */
    static boolean leaveAsLast(StageContext<Submission> context) {
        Submission submission = context.subject();
        return context.journal().write(tx -> {
            new HoldTable(tx).drop(submission.deploymentName(), submission.id());
            List<SubmissionId> left = List.copyOf(
                    new HoldTable(tx).on(submission.deploymentName()).keySet());
            if (!left.isEmpty()) {
                context.journal().log(tx, LogLine.Level.INFO, "Keeping the weights for " + Sentences.list(left));
            }
            return left.isEmpty();
        });
    }
}
