package dev.paddock.services.engine;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.problem.Problem;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.io.Pause;
import dev.paddock.services.logs.LogTable;
import dev.paddock.services.targets.ServerErrors;
import dev.paddock.services.targets.Workloads;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Copies a job's or server's output into a log, with no gap and no repeat.
 *
 * @param journal hears what is done to the workload
 * @param sink takes its output
 */
public record WorkloadLog(Journal journal, Journal sink, Workloads workloads, String name) {
    private static final int LAST_LINES = 8;
    private static final int MAX_LINE_LENGTH = 300;
    /** Bounds one call, so that a workload that never stops printing cannot hold up its stage. */
    private static final int MAX_CHUNKS = 200;

    private static final int MAX_LAST_CHUNKS = 2000;

    /** vLLM's record of a probe or a scrape that went well. Such lines would be half of its log. */
    private static final Pattern POLL = Pattern.compile(" - \"GET /(?:health|metrics) HTTP/1\\.1\" 200 OK$");

    public WorkloadLog(Journal journal, Workloads workloads, String name) {
        this(journal, journal, workloads, name);
    }

    /** For a look that is repeated. Where many are made at once, the target may leave the output for a later one. */
    public void follow() {
        if (workloads.outputDue(name)) {
            collect(MAX_CHUNKS);
        }
    }

    /** For a look that comes only now and then, at a server that may have printed much meanwhile. */
    public void catchUp() {
        collect(MAX_LAST_CHUNKS);
    }

    /** @return whether it reached the end */
    private boolean collect(int maxChunks) {
        LogTable.Origin origin = sink.origin().withSource(name);
        for (int chunk = 0; chunk < maxChunks; chunk++) {
            Pause.checkCancelled();
            String cursor = journal.read(tx -> new LogTable(tx).cursor(origin));
            Workloads.Output output = workloads.output(name, cursor);
            if (output.cursor().equals(cursor)) {
                return true;
            }
            sink.update(tx -> {
                // Another process may have stored these same lines meanwhile.
                if (new LogTable(tx).cursor(origin).equals(cursor)) {
                    append(
                            tx,
                            origin,
                            output.lines().stream()
                                    .filter(line -> !POLL.matcher(line.text()).find())
                                    .toList());
                    new LogTable(tx).setCursor(origin, output.cursor());
                }
            });
            // A server under load always has another line, which must not keep its GPUs from being freed.
            if (!output.more()) {
                return true;
            }
        }
        return false;
    }

    /** Neighbours of one second and level share a chunk. */
    private static void append(Transaction tx, LogTable.Origin origin, List<Workloads.Line> lines) {
        Function<Workloads.Line, Instant> second =
                line -> line.time() == null ? tx.now() : line.time().truncatedTo(ChronoUnit.SECONDS);
        for (int from = 0, to = 0; from < lines.size(); from = to) {
            Workloads.Line first = lines.get(from);
            while (to < lines.size()
                    && lines.get(to).level() == first.level()
                    && second.apply(lines.get(to)).equals(second.apply(first))) {
                to++;
            }
            new LogTable(tx)
                    .append(
                            origin,
                            second.apply(first),
                            first.level(),
                            lines.subList(from, to).stream()
                                    .map(Workloads.Line::text)
                                    .toList());
        }
    }

    /** Saves the output and then removes the workload, whose output goes with it. */
    public void collectAndRemove() {
        if (!collect(MAX_LAST_CHUNKS)) {
            journal.info("The rest of the output of " + name + " is too long to keep, and is dropped");
        }
        journal.confirmLease();
        workloads.remove(name);
        sink.update(tx -> new LogTable(tx).endOf(sink.origin().withSource(name)));
    }

    /**
     * Removes it if it exists, and returns once it is seen gone.
     *
     * @param kind "job" or "server"
     */
    public void removeAndConfirm(String kind) {
        if (!workloads.exists(name)) {
            return;
        }
        journal.info("Removing " + kind + " " + name);
        collectAndRemove();
        if (workloads.exists(name)) {
            throw StageException.retry(
                    "The " + kind + " " + name + " is still there.",
                    "Paddock keeps trying; check whether it is stuck on a device or a disk.");
        }
        journal.info("Confirmed that " + kind + " " + name + " is gone");
    }

    public Outcome.Unfinished withLastOutput(Outcome.Unfinished unfinished) {
        return unfinished.with(
                problem(unfinished.problem().cause(), unfinished.problem().nextStep())
                        .with(unfinished.problem().shortage()));
    }

    /** The end of what it has printed. */
    public List<String> tail() {
        collect(MAX_CHUNKS);
        return journal.read(tx -> new LogTable(tx).tail(sink.subject(), name, ServerErrors.LINES_READ));
    }

    /** A problem that shows the workload's last output. */
    public Problem problem(String cause, String nextStep) {
        List<String> all = tail();
        // A crash is followed by events about restarting it, which say less than it did itself.
        List<String> printed = all.stream()
                .filter(line -> !line.startsWith(Workloads.Line.EVENT))
                .toList();
        List<String> lines = printed.isEmpty() ? all : printed;
        return new Problem(
                cause,
                nextStep,
                lines.stream()
                        .skip(Math.max(0, lines.size() - LAST_LINES))
                        .map(line -> line.substring(0, Math.min(line.length(), MAX_LINE_LENGTH)))
                        .toList());
    }
}
