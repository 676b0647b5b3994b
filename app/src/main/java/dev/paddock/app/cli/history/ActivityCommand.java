package dev.paddock.app.cli.history;

import dev.paddock.app.cli.Cli;
import dev.paddock.model.history.Activity;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.text.Units;
import java.time.ZoneId;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "activity", description = "Who did what, when, to which submission and why; the newest first.")
final class ActivityCommand implements Runnable {
    @Mixin
    private ActivityOptions options;

    @Option(names = "--limit", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
    private int limit = 100;

    private final Cli cli;

    ActivityCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public void run() {
        if (limit < 1) {
            throw new BadInputException("--limit must be 1 or more.");
        }
        List<Activity> entries = cli.services().history().activity(options.filter(), limit);
        if (cli.json) {
            cli.terminal.json(entries.stream().map(Activity::fields).toList());
        } else if (entries.isEmpty()) {
            cli.terminal.note("No activity matches.");
        } else {
            cli.terminal.table(
                    List.of("WHEN", "WHO", "WHAT", "TO", "WHY"),
                    entries.stream()
                            .map(entry -> List.of(
                                    Units.timestamp(entry.at(), ZoneId.systemDefault()),
                                    entry.actor(),
                                    entry.event(),
                                    entry.subject(),
                                    entry.reason().replace('\n', ' '))));
        }
    }
}
