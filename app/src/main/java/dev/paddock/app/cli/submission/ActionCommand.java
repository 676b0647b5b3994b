package dev.paddock.app.cli.submission;

import dev.paddock.app.cli.Cli;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Action;
import dev.paddock.services.submission.Actions;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Retry, cancel, deactivate, reactivate, protect, unprotect and teardown. */
@Command
final class ActionCommand implements Callable<Integer> {
    @Parameters(arity = "1..*", paramLabel = "ID")
    private List<SubmissionId> ids;

    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask before a teardown.")
    private boolean yes;

    @Option(names = "--reason", paramLabel = "TEXT", description = "Why, for the history.")
    private @Nullable String reason;

    @Mixin
    private WaitOption wait;

    private final Cli cli;
    private final Action action;

    private ActionCommand(Cli cli, Action action) {
        this.cli = cli;
        this.action = action;
    }

    static CommandLine of(Cli cli, Action action) {
        var line = new CommandLine(new ActionCommand(cli, action));
        line.getCommandSpec()
                .usageMessage()
                .description(
                        switch (action) {
                            case RETRY -> "Continue a failed submission from its failed stage.";
                            case CANCEL ->
                                "Stop a deployment under way and free its compute, or stop a deployed model's scoring, battles and profile.";
                            case DEACTIVATE -> "Stop the server and keep the weights.";
                            case REACTIVATE -> "Serve an inactive model again, or restart one that is not answering.";
                            case PROTECT -> "Guard a submission against deactivation and teardown.";
                            case UNPROTECT -> "Lift that guard.";
                            case TEARDOWN -> "Remove the server and, unless shared, the weights. The record is kept.";
                        });
        return line;
    }

    @Override
    public Integer call() {
        List<SubmissionId> chosen = ids.stream().distinct().toList();
        Actions actions = cli.services().actions();
        if (action == Action.TEARDOWN && !yes) {
            confirm(actions.consequences(action, chosen));
        }
        if (action == Action.REACTIVATE) {
            // With no engine running, nothing else would have noticed that a server has stopped.
            chosen.forEach(cli.services().health()::check);
        }
        // Retrying a teardown or a deactivation succeeds by ending it.
        List<SubmissionId> mustDeploy = chosen.stream()
                .filter(id -> action == Action.REACTIVATE
                        || (action == Action.RETRY
                                && !cli.services().submissions().state(id).leaving()))
                .toList();
        var printer = new RunPrinter(cli, chosen, chosen.size() > 1);
        actions.apply(action, chosen, reason).forEach(cli.terminal::note);
        return wait.finish(cli, chosen, mustDeploy, printer);
    }

    private void confirm(List<String> consequences) {
        if (!consequences.isEmpty()) {
            cli.terminal.confirm(action.title(), consequences);
        }
    }
}
