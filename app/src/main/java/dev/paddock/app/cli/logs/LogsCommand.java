package dev.paddock.app.cli.logs;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.app.cli.Cli;
import dev.paddock.app.cli.ExitCode;
import dev.paddock.app.cli.submission.RunPrinter;
import dev.paddock.app.cli.submission.WaitOption;
import dev.paddock.model.logs.LogFilter;
import dev.paddock.model.logs.LogLine;
import dev.paddock.model.logs.LogMatch;
import dev.paddock.model.monitoring.TimeRange;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.text.Units;
import dev.paddock.services.io.Json;
import dev.paddock.services.io.Pause;
import dev.paddock.services.logs.LogIndex;
import dev.paddock.services.logs.Logs;
import dev.paddock.services.submission.export.SubmissionJson;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "logs",
        description =
                "Print a submission's log, or with no id search the logs of all. With --json, one object to a line.")
public final class LogsCommand implements Callable<Integer> {

    @Parameters(paramLabel = "ID", arity = "0..1")
    private @Nullable SubmissionId id;

    @Option(
            names = {"-f", "--follow"},
            description = "Keep printing until the submission's runs have ended.")
    private boolean follow;

    @Option(
            names = "--grep",
            paramLabel = "TEXT",
            description = "Only lines that contain this text, in any letter case.")
    private String grep = "";

    @Option(names = "--regex", description = "Read that text as a regular expression.")
    private boolean regex;

    @Option(names = "--stage", paramLabel = "NAME", description = "Only this stage's lines.")
    private @Nullable String stage;

    @Option(names = "--level", paramLabel = "LEVEL", description = "Only warn and above, or error.")
    private LogLine.Level level = LogLine.Level.INFO;

    @Option(
            names = "--since",
            paramLabel = "DURATION",
            description =
                    "Only lines of the last 90s, 15m or 7d, for example. A search of all logs goes back 1d by default.")
    private @Nullable String since;

    @Option(names = "--tail", paramLabel = "N", description = "Only the last N of the lines that match.")
    private @Nullable Integer tail;

    private final Cli cli;

    public LogsCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public Integer call() {
        if (tail != null && tail < 0) {
            throw new BadInputException("--tail must be 0 or more.");
        }
        var filter = new LogFilter(grep, regex, stage, null, level, 0, true);
        if (id == null) {
            search(filter);
        } else {
            print(id, filter);
        }
        return ExitCode.DONE;
    }

    private void print(SubmissionId shown, LogFilter filter) {
        SubmissionState state = cli.services().health().check(shown);
        Predicate<LogLine> wanted = filter.matcher();
        WaitOption.noteUnattended(cli, List.of(state));
        long position = lineBefore(state, filter);
        while (true) {
            position = cli.services().logs().readLog(shown, position, line -> {
                if (wanted.test(line)) {
                    cli.terminal.result(
                            cli.json ? Json.write(SubmissionJson.logLine(line)) : line.format(ZoneId.systemDefault()));
                }
            });
            // A write error means that the reader of a pipe has left.
            if (!follow || ended(state) || cli.terminal.out().checkError()) {
                return;
            }
            Pause.of(RunPrinter.POLL);
            state = cli.services().submissions().state(shown);
        }
    }

    /** The line after which the output begins. */
    private long lineBefore(SubmissionState state, LogFilter filter) {
        Logs logs = cli.services().logs();
        if (since != null && state.submission().imported()) {
            throw new BadInputException("The lines of an imported page have no times. Use --tail in place of --since.");
        }
        long first =
                since == null ? 0 : logs.lastBefore(state.id(), period(since).from());
        if (tail == null) {
            return first;
        }
        LogIndex index = logs.log(state.id(), filter);
        long length = index.length();
        return Math.max(
                first, index.shown(length, -1, tail).stream().min(Long::compare).orElse(length + 1) - 1);
    }

    private void search(LogFilter filter) {
        if (!filter.narrows() || follow) {
            throw new BadInputException(
                    "Name a submission, or search all logs with --grep, --level or --stage. A search cannot be followed.");
        }
        int limit = requireNonNullElse(tail, LogMatch.MAX);
        List<LogMatch> found =
                cli.services().logs().search(filter, period(requireNonNullElse(since, "1d")), null, limit);
        for (LogMatch match : found.reversed()) {
            cli.terminal.result(
                    cli.json
                            ? Json.write(SubmissionJson.logLine(match.line())
                                    .put("submission_id", match.submission().toString()))
                            : match.submission() + "  " + match.line().format(ZoneId.systemDefault()));
        }
        if (tail == null && found.size() == limit) {
            cli.terminal.note("These are the newest " + Units.number(limit) + " matches. Ask for more with --tail.");
        }
    }

    private TimeRange period(String length) {
        return TimeRange.last(
                TimeRange.duration(length), cli.services().submissions().now());
    }

    /** A follow-up that nothing is running may stay queued for ever. */
    private boolean ended(SubmissionState state) {
        return state.openRun().isEmpty()
                && (state.followUps().isEmpty()
                        || !cli.services().unattended().among(List.of(state)).isEmpty());
    }
}
