package dev.paddock.app.cli.history;

import dev.paddock.app.cli.Cli;
import dev.paddock.model.monitoring.TimeRange;
import dev.paddock.model.overview.Handover;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "handover",
        description =
                "Print a Markdown summary of a shift: what is still open, what fired, what changed, and the notes.")
final class HandoverCommand implements Runnable {
    @Option(
            names = "--since",
            paramLabel = "DURATION",
            description = "The length of the shift. Default: ${DEFAULT-VALUE}.")
    private String since = "12h";

    @Option(names = "--target", paramLabel = "NAME", description = "Only this target.")
    private @Nullable String target;

    private final Cli cli;

    HandoverCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public void run() {
        Duration length = TimeRange.duration(since);
        Handover handover = cli.services()
                .handovers()
                .of(length, target == null ? null : cli.services().targets().recordedName(target));
        String markdown = handover.markdown(ZoneId.systemDefault());
        if (cli.json) {
            cli.terminal.json(Map.of(
                    "since",
                    handover.shift().from().toString(),
                    "until",
                    handover.shift().to().toString(),
                    "markdown",
                    markdown));
        } else {
            markdown.lines().forEach(cli.terminal::result);
        }
    }
}
