package dev.paddock.services.submission;

import dev.paddock.model.engine.Run;
import dev.paddock.model.engine.RunKind;
import dev.paddock.model.engine.StageRun;
import dev.paddock.model.history.Event;
import dev.paddock.model.history.EventType;
import dev.paddock.model.history.HistoryEntry;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.engine.Pipeline;
import dev.paddock.services.engine.RunRequest;
import dev.paddock.services.engine.RunTable;
import dev.paddock.services.history.EventTable;
import dev.paddock.services.targets.Target;
import java.util.List;
import java.util.Locale;

/**
 * A run of one stage that measures a serving model. To add one, extend this and list it in {@code Services}; the
 * window and the commands then show its progress, its log and its failure, and can cancel it.
 */
public abstract class FollowUp implements Pipeline<Submission> {

    /** The reason for a run that {@link #afterDeployment} queues. */
    protected static final String FOLLOWS_DEPLOYMENT = "follows the deployment";

    private final RunKind kind;
    private final String stageName;
    private final String failure;

    /**
     * @param stageName what logs and JSON call its stage, such as {@code SafetyScorer}
     * @param failure what the history says when it gives up, such as "not scored"
     */
    protected FollowUp(RunKind kind, String stageName, String failure) {
        this.kind = kind;
        this.stageName = stageName;
        this.failure = failure;
    }

    /** Called in the transaction that makes a submission deployed. It may {@link #enqueue} a run. */
    protected abstract void afterDeployment(Transaction tx, SubmissionState state, Target target);

    public final void enqueue(Transaction tx, Submission submission, String actor, String reason) {
        new RunTable(tx).enqueue(request(submission, actor, reason));
    }

    /** For a run that takes parameters. */
    protected final RunRequest request(Submission submission, String actor, String reason) {
        String title = kind.name().substring(0, 1).toUpperCase(Locale.ROOT)
                + kind.name().substring(1);
        return LifecyclePipeline.request(
                submission, kind, List.of(StageRun.queued(0, stageName, title)), actor, reason);
    }

    @Override
    public final RunKind kind() {
        return kind;
    }

    @Override
    public final Submission subject(Transaction tx, Run run) {
        return LifecyclePipeline.readable(new SubmissionTable(tx).get((SubmissionId) run.subject()));
    }

    @Override
    public final void failed(Transaction tx, Run run, StageRun stage, Problem problem) {
        new EventTable(tx)
                .add(
                        run.subject(),
                        run.target().name(),
                        HistoryEntry.ENGINE,
                        new Event(EventType.FOLLOW_UP_FAILED, failure),
                        problem.cause());
    }
}
