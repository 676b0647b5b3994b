package dev.paddock.app.cli.logs;

import dev.paddock.app.cli.Cli;
import dev.paddock.app.cli.ExitCode;
import dev.paddock.app.cli.submission.RunPrinter;
import dev.paddock.app.cli.submission.WaitOption;
import dev.paddock.model.logs.LogFilter;
import dev.paddock.model.logs.LogLine;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.services.io.Json;
import dev.paddock.services.io.Pause;
import dev.paddock.services.submission.Submissions;
import dev.paddock.services.submission.export.SubmissionJson;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "logs", description = "Print a submission's log. With --json, one object to a line.")
public final class LogsCommand implements Callable<Integer> {
    @Parameters(paramLabel = "ID")
    private SubmissionId id;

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

    private final Cli cli;

    public LogsCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public Integer call() {
        SubmissionState state = cli.services().health().check(id);
        Submissions submissions = cli.services().submissions();
        Predicate<LogLine> wanted = new LogFilter(grep, regex, stage, null, level, 0, true).matcher();
        WaitOption.noteUnattended(cli, List.of(state));
        long position = 0;
        while (true) {
            position = cli.services().logs().readLog(id, position, line -> {
                if (wanted.test(line)) {
                    cli.terminal.result(
                            cli.json ? Json.write(SubmissionJson.logLine(line)) : line.format(ZoneId.systemDefault()));
                }
            });
            // A write error means that the reader of a pipe has left.
            if (!follow || ended(state) || cli.terminal.out().checkError()) {
                return ExitCode.DONE;
            }
            Pause.of(RunPrinter.POLL);
            state = submissions.state(id);
        }
    }

    /** A follow-up that nothing is running may stay queued for ever. */
    private boolean ended(SubmissionState state) {
        return state.openRun().isEmpty()
                && (state.followUps().isEmpty()
                        || !cli.services().unattended().among(List.of(state)).isEmpty());
    }
}
