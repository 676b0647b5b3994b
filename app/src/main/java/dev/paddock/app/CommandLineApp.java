package dev.paddock.app;

import dev.paddock.app.cli.Cli;
import dev.paddock.app.cli.Subcommands;
import dev.paddock.app.cli.Terminal;
import dev.paddock.app.cli.access.TokenCommands;
import dev.paddock.app.cli.conversation.ConversationsCommand;
import dev.paddock.app.cli.deployment.DeploymentCli;
import dev.paddock.app.cli.endpoint.EndpointCommands;
import dev.paddock.app.cli.engine.EngineCli;
import dev.paddock.app.cli.evaluation.EvaluationCli;
import dev.paddock.app.cli.history.HistoryCli;
import dev.paddock.app.cli.load.LoadCli;
import dev.paddock.app.cli.logs.LogsCommand;
import dev.paddock.app.cli.monitoring.MonitoringCli;
import dev.paddock.app.cli.pages.PagesCli;
import dev.paddock.app.cli.policy.PolicyCommand;
import dev.paddock.app.cli.rating.RatingCli;
import dev.paddock.app.cli.submission.SubmissionCli;
import dev.paddock.app.cli.sweep.SweepCli;
import dev.paddock.app.cli.targets.TargetsCli;
import dev.paddock.app.cli.workspace.WorkspaceCli;
import dev.paddock.app.wiring.Paddock;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The command line, with every feature's commands. */
public final class CommandLineApp {
    private CommandLineApp() {}

    /** @param directory what relative paths are relative to */
    public static int run(String[] args, Terminal terminal, Map<String, String> environment, Path directory) {
        return run(args, terminal, environment, directory, folder -> new Paddock(folder, environment));
    }

    /** @param opener opens the workspace in a folder, or for null the default one */
    public static int run(
            String[] args,
            Terminal terminal,
            Map<String, String> environment,
            Path directory,
            Function<@Nullable Path, Paddock> opener) {
        return Cli.run(args, terminal, environment, directory, opener, subcommands());
    }

    private static Subcommands subcommands() {
        var commands = new Subcommands();
        SubmissionCli.register(commands);
        SweepCli.register(commands);
        commands.add("logs", LogsCommand::new);
        DeploymentCli.register(commands);
        MonitoringCli.register(commands);
        commands.add("endpoint", EndpointCommands::of);
        LoadCli.register(commands);
        PagesCli.register(commands);
        EvaluationCli.register(commands);
        RatingCli.register(commands);
        commands.add("policy", PolicyCommand::of);
        commands.add("conversations", ConversationsCommand::new);
        commands.addExportCommand();
        TargetsCli.register(commands);
        EngineCli.register(commands);
        HistoryCli.register(commands);
        commands.add("token", TokenCommands::of);
        WorkspaceCli.register(commands);
        return commands;
    }
}
