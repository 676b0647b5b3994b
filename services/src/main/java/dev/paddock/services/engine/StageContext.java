package dev.paddock.services.engine;

import dev.paddock.model.run.Progress;
import dev.paddock.model.run.Run;
import dev.paddock.model.run.StageRun;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.weights.Weights;
import dev.paddock.services.store.Journal;
import dev.paddock.services.targets.Target;
import dev.paddock.services.threads.Pause;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** What one attempt at a stage works with. */
public final class StageContext {
    private static final Duration POLL = Duration.ofMillis(200);

    private final Journal journal;
    private final Target target;
    private final Submission submission;
    private final Run run;
    private final StageRun stage;
    private Instant lastReport = Instant.MIN;

    StageContext(Journal journal, Target target, Submission submission, Run run, StageRun stage) {
        this.journal = journal;
        this.target = target;
        this.submission = submission;
        this.run = run;
        this.stage = stage;
    }

    /** The only way a stage writes to the store. */
    public Journal journal() {
        return journal;
    }

    public Target target() {
        return target;
    }

    /** As it was when this attempt began. */
    public Submission submission() {
        return submission;
    }

    public String serverName() {
        return submission.id().resourceName();
    }

    public Optional<Weights> weights() {
        return journal.read(tx -> tx.weights().of(submission.id()));
    }

    /** Byte counts may be reported as often as they change; only a few a second are stored. */
    public void report(Progress progress) {
        if (progress.unit() == Progress.Unit.ITEMS || journal.now().isAfter(lastReport.plus(POLL))) {
            lastReport = journal.now();
            journal.update(tx -> tx.runs().setProgress(run, stage, progress));
        }
    }

    /** Waits before looking again. */
    public void pause() {
        Pause.of(POLL);
    }
}
