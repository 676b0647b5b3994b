package dev.paddock.services.engine;

import dev.paddock.model.engine.Progress;
import dev.paddock.model.engine.Run;
import dev.paddock.model.engine.RunState;
import dev.paddock.model.engine.StageRun;
import dev.paddock.model.load.StressPlan;
import dev.paddock.model.logs.LogLine;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.weights.Weights;
import dev.paddock.services.submission.Models;
import dev.paddock.services.targets.Target;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What one attempt at a stage works with. */
public final class StageContext {
    private static final Duration REPORT_INTERVAL = Duration.ofMillis(200);

    private final Journal journal;
    private final Models models;
    private final Target target;
    private final Submission submission;
    private final Run run;
    private final StageRun stage;
    private Instant lastReport = Instant.MIN;
    private @Nullable Progress lastProgress;
    private boolean held;

    StageContext(Journal journal, Models models, Submission submission, Run run, StageRun stage) {
        this.journal = journal;
        this.models = models;
        this.target = models.targets().named(submission.target());
        this.submission = submission;
        this.run = run;
        this.stage = stage;
        this.held = stage.state().held();
    }

    /** The only way a stage writes to the store. */
    public Journal journal() {
        return journal;
    }

    public Target target() {
        return target;
    }

    public Models models() {
        return models;
    }

    /** As it was when this attempt began. */
    public Submission submission() {
        return submission;
    }

    /** Whether an earlier attempt at this stage came before this one. */
    public boolean resumed() {
        return stage.startedAt() != null;
    }

    public StressPlan stressPlan() {
        return target.stressPlan(submission.spec());
    }

    public String serverName() {
        return submission.id().resourceName();
    }

    public Optional<Weights> weights() {
        return journal.read(tx -> tx.weights().of(submission.id()));
    }

    /** Byte counts may be reported as often as they change; only a few a second are stored. */
    public synchronized void report(Progress progress) {
        getGoing();
        if (!progress.equals(lastProgress)
                && (progress.unit() == Progress.Unit.ITEMS
                        || journal.now().isAfter(lastReport.plus(REPORT_INTERVAL)))) {
            lastProgress = progress;
            lastReport = journal.now();
            journal.update(tx -> tx.runs().setProgress(run, stage, progress));
        }
    }

    /** Waits before looking again. */
    public void pause() {
        getGoing();
        target.awaitChange();
    }

    /** A stage that was held, and now waits or reports, has got past its obstacle. */
    private void getGoing() {
        if (held) {
            held = false;
            journal.update(tx -> {
                tx.runs().setStage(run, stage, RunState.RUNNING);
                tx.runs().clearProblem(run);
                journal.log(tx, LogLine.Level.INFO, stage.title() + " resumed");
            });
        }
    }
}
