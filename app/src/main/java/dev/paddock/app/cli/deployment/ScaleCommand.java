package dev.paddock.app.cli.deployment;

import dev.paddock.app.cli.Cli;
import dev.paddock.app.cli.submission.RunPrinter;
import dev.paddock.app.cli.submission.WaitOption;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.text.Sentences;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "scale", description = "Set the number of replicas of a model that is deployed on a cluster.")
final class ScaleCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "ID")
    private SubmissionId id;

    @Parameters(index = "1", paramLabel = "N")
    private int replicas;

    @Option(names = "--reason", paramLabel = "TEXT", description = "Your reason, for the history.")
    private String reason = "";

    @Mixin
    private WaitOption wait;

    private final Cli cli;

    ScaleCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public Integer call() {
        var printer = new RunPrinter(cli, List.of(id), false);
        cli.services().actions().scale(id, replicas, reason);
        List<SubmissionId> sharers =
                cli.services().submissions().state(id).submission().sharesWith();
        if (!sharers.isEmpty()) {
            cli.terminal.note("The same replicas serve " + Sentences.list(sharers) + ".");
        }
        return wait.finish(cli, List.of(id), List.of(id), printer);
    }
}
