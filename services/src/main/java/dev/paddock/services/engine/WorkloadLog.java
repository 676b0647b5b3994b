package dev.paddock.services.engine;

import dev.paddock.model.log.LogLine;
import dev.paddock.model.problem.Problem;
import dev.paddock.services.store.Journal;
import dev.paddock.services.store.LogTable;
import dev.paddock.services.targets.Workloads;
import dev.paddock.services.threads.Pause;
import java.util.List;

/** Copies a job's or server's output into its submission's log, with no gap and no repeat. */
public record WorkloadLog(Journal journal, Workloads workloads, String name) {
    private static final int LAST_LINES = 8;
    private static final int MAX_LINE_LENGTH = 300;
    /** Bounds one call, so that a workload that never stops printing cannot hold up its stage. */
    private static final int MAX_CHUNKS = 200;

    private static final int MAX_LAST_CHUNKS = 2000;

    public void collect() {
        collect(MAX_CHUNKS);
    }

    /** @return whether it reached the end */
    private boolean collect(int maxChunks) {
        LogTable.Origin origin = journal.origin().withSource(name);
        for (int chunk = 0; chunk < maxChunks; chunk++) {
            Pause.checkCancelled();
            String cursor = journal.read(tx -> tx.logs().cursor(origin));
            Workloads.Output output = workloads.output(name, cursor);
            if (output.cursor().equals(cursor)) {
                return true;
            }
            journal.update(tx -> {
                // Another process may have stored these same lines meanwhile.
                if (tx.logs().cursor(origin).equals(cursor)) {
                    tx.logs().append(origin, LogLine.Level.INFO, output.lines());
                    tx.logs().setCursor(origin, output.cursor());
                }
            });
        }
        return false;
    }

    /** Saves the output and then removes the workload, whose output goes with it. */
    public void collectAndRemove() {
        if (!collect(MAX_LAST_CHUNKS)) {
            journal.info("The rest of the output of " + name + " is too long to keep, and is dropped");
        }
        workloads.remove(name);
        journal.update(tx -> tx.logs().endOf(journal.origin().withSource(name)));
    }

    /** A problem that shows the workload's last output. */
    public Problem problem(String cause, String nextStep) {
        collect();
        List<String> lines = journal.read(tx -> tx.logs().tail(journal.submission(), name, LAST_LINES));
        return new Problem(
                cause,
                nextStep,
                lines.stream()
                        .map(line -> line.substring(0, Math.min(line.length(), MAX_LINE_LENGTH)))
                        .toList());
    }
}
