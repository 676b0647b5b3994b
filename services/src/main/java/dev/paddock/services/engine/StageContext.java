package dev.paddock.services.engine;

import dev.paddock.model.engine.Progress;
import dev.paddock.model.engine.Run;
import dev.paddock.model.engine.RunState;
import dev.paddock.model.engine.StageRun;
import dev.paddock.model.logs.LogLine;
import dev.paddock.services.db.JsonColumn;
import dev.paddock.services.targets.Target;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What one attempt at a stage works with. */
public final class StageContext<S> {
    private static final Duration REPORT_INTERVAL = Duration.ofMillis(200);

    private final Journal journal;
    private final Target target;
    private final S subject;
    private final Run run;
    private final StageRun stage;
    private Instant lastReport = Instant.MIN;
    private @Nullable Progress lastProgress;
    private boolean held;

    StageContext(Journal journal, Target target, S subject, Run run, StageRun stage) {
        this.journal = journal;
        this.target = target;
        this.subject = subject;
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

    /** As it was when this attempt began. */
    public S subject() {
        return subject;
    }

    public String stageName() {
        return stage.name();
    }

    /** Those that the run was {@link RunRequest#with queued with}. */
    public <P extends Record> P parameters(Class<P> type) {
        return optionalParameters(type).orElseThrow();
    }

    public <P extends Record> Optional<P> optionalParameters(Class<P> type) {
        return journal.read(tx -> new RunTable(tx).parameters(run))
                .map(json -> new JsonColumn<P>("parameters", type, Function.identity(), Function.identity())
                        .read(json, "a run of " + run.subject()));
    }

    /** Whether an earlier attempt at this stage came before this one. */
    public boolean resumed() {
        return stage.startedAt() != null;
    }

    /** Byte counts may be reported as often as they change; only a few a second are stored. */
    public synchronized void report(Progress progress) {
        getGoing();
        if (!progress.equals(lastProgress)
                && (progress.unit() == Progress.Unit.ITEMS
                        || journal.now().isAfter(lastReport.plus(REPORT_INTERVAL)))) {
            lastProgress = progress;
            lastReport = journal.now();
            journal.update(tx -> new RunTable(tx).setProgress(run, stage, progress));
        }
    }

    /** Waits before looking at a job or a server again. */
    public void pause(String workload) {
        getGoing();
        target.awaitChange(workload);
    }

    /** A stage that was held, and now waits or reports, has got past its obstacle. */
    private void getGoing() {
        if (held) {
            held = false;
            journal.update(tx -> {
                new RunTable(tx).setStage(run, stage, RunState.RUNNING);
                new RunTable(tx).clearProblem(run);
                journal.log(tx, LogLine.Level.INFO, stage.title() + " resumed");
            });
        }
    }
}
