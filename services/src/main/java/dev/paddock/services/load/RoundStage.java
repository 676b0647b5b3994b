package dev.paddock.services.load;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.engine.Progress;
import dev.paddock.model.engine.RunKind;
import dev.paddock.model.load.Conditions;
import dev.paddock.model.load.LoadPlan;
import dev.paddock.model.load.StressRound;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.engine.RunTable;
import dev.paddock.services.engine.StageContext;
import dev.paddock.services.submission.FollowUp;
import dev.paddock.services.submission.Models;
import dev.paddock.services.targets.Target;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Repeats a stress round at greater length, for a comparison that had too few samples. */
public final class RoundStage extends FollowUp {
    public static final RunKind RUN = RunKind.followUp("round");

    /** @param round the one to repeat; null for the stress check's load */
    record Parameters(@Nullable Integer round) {}

    private final Models models;

    public RoundStage(Models models) {
        super(RUN, "StressRepeater", "not measured");
        this.models = models;
    }

    /** It goes before scoring and battles, which then continue. */
    void start(Transaction tx, SubmissionState state, @Nullable Integer round, String actor) {
        var runs = new RunTable(tx);
        runs.cancel(state.followUps());
        runs.enqueue(
                request(state.submission(), actor, "more samples requested").with(new Parameters(round)));
        runs.queueAgain(state.followUps());
    }

    @Override
    protected void afterDeployment(Transaction tx, SubmissionState state, Target target) {}

    @Override
    public boolean needsQuiet() {
        return true;
    }

    @Override
    public Outcome run(StageContext<Submission> context) {
        SubmissionId id = context.subject().id();
        LoadPlan plan = Optional.ofNullable(context.parameters(Parameters.class).round())
                .map(number -> context.journal()
                        .read(tx -> new StressTable(tx).get(id, number))
                        .conditions())
                .map(Conditions::plan)
                .orElseGet(() ->
                        context.target().stressPlan(context.subject().spec()).load())
                .longer();
        Models.Open model = models.testing(models.open(id));
        var done = new AtomicInteger();
        RecordedRound.run(context.journal(), id, model.server(), plan, batch -> {
            models.testing(model);
            if (plan.planned() != StressRound.UNKNOWN) {
                context.report(new Progress(done.addAndGet(batch.size()), plan.planned(), Progress.Unit.ITEMS));
            }
        });
        return Outcome.DONE;
    }
}
