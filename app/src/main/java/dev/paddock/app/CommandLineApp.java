package dev.paddock.app;

import dev.paddock.app.cli.Cli;
import dev.paddock.app.cli.FormOptions;
import dev.paddock.app.cli.Terminal;
import dev.paddock.app.cli.access.TokenCommands;
import dev.paddock.app.cli.conversation.ConversationsCommand;
import dev.paddock.app.cli.deployment.ManifestCommand;
import dev.paddock.app.cli.deployment.ScaleCommand;
import dev.paddock.app.cli.engine.EngineCommand;
import dev.paddock.app.cli.engine.EnginesCommand;
import dev.paddock.app.cli.evaluation.EvaluatorCommands;
import dev.paddock.app.cli.evaluation.FlaggedCommand;
import dev.paddock.app.cli.evaluation.ScoreCommand;
import dev.paddock.app.cli.history.ActivityCommand;
import dev.paddock.app.cli.load.CompareCommand;
import dev.paddock.app.cli.load.ExportStressCommand;
import dev.paddock.app.cli.load.ProfileCommand;
import dev.paddock.app.cli.load.StressCommand;
import dev.paddock.app.cli.logs.LogsCommand;
import dev.paddock.app.cli.pages.ImportCommand;
import dev.paddock.app.cli.pages.RemoveCommand;
import dev.paddock.app.cli.policy.PolicyCommand;
import dev.paddock.app.cli.rating.BattlesCommand;
import dev.paddock.app.cli.rating.ExportLeaderboardCommand;
import dev.paddock.app.cli.rating.LeaderboardCommand;
import dev.paddock.app.cli.submission.ActionCommand;
import dev.paddock.app.cli.submission.ChatCommand;
import dev.paddock.app.cli.submission.ListCommand;
import dev.paddock.app.cli.submission.ResubmitCommand;
import dev.paddock.app.cli.submission.ShowCommand;
import dev.paddock.app.cli.submission.SubmitCommand;
import dev.paddock.app.cli.targets.ClusterCommand;
import dev.paddock.app.cli.targets.DoctorCommand;
import dev.paddock.app.cli.targets.TargetCommands;
import dev.paddock.app.cli.workspace.SampleCommand;
import dev.paddock.app.cli.workspace.WorkspaceCommand;
import dev.paddock.app.wiring.Paddock;
import dev.paddock.model.load.LoadPlan;
import dev.paddock.model.load.ProfilePlan;
import dev.paddock.model.submission.Action;
import dev.paddock.model.text.Units;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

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
        return Cli.run(args, terminal, environment, directory, opener, CommandLineApp::subcommands);
    }

    private static Map<String, Supplier<Object>> subcommands(Cli cli) {
        var all = new LinkedHashMap<String, Supplier<Object>>();
        all.put("submit", () -> new SubmitCommand(cli));
        all.put("list", () -> new ListCommand(cli));
        all.put("show", () -> new ShowCommand(cli));
        all.put("logs", () -> new LogsCommand(cli));
        all.put("resubmit", () -> new ResubmitCommand(cli));
        for (Action action : Action.values()) {
            all.put(Units.word(action), () -> ActionCommand.of(cli, action));
        }
        all.put("scale", () -> new ScaleCommand(cli));
        all.put("manifest", () -> new ManifestCommand(cli));
        all.put("chat", () -> new ChatCommand(cli));
        all.put("stress", () -> FormOptions.add(new CommandLine(new StressCommand(cli)), LoadPlan.FIELDS));
        all.put("profile", () -> FormOptions.add(new CommandLine(new ProfileCommand(cli)), ProfilePlan.FIELDS));
        all.put("compare", () -> new CompareCommand(cli));
        all.put("import", () -> new ImportCommand(cli));
        all.put("remove", () -> new RemoveCommand(cli));
        all.put("score", () -> new ScoreCommand(cli));
        all.put("flagged", () -> new FlaggedCommand(cli));
        all.put("battles", () -> new BattlesCommand(cli));
        all.put("leaderboard", () -> new LeaderboardCommand(cli));
        all.put("policy", () -> PolicyCommand.of(cli));
        all.put("evaluator", () -> EvaluatorCommands.of(cli));
        all.put("conversations", () -> new ConversationsCommand(cli));
        all.put(
                "export",
                () -> new CommandLine(new ExportCommands(cli))
                        .addSubcommand(new ExportStressCommand(cli))
                        .addSubcommand(new ExportLeaderboardCommand(cli)));
        all.put("cluster", () -> new ClusterCommand(cli));
        all.put("target", () -> TargetCommands.of(cli));
        all.put("doctor", () -> new DoctorCommand(cli));
        all.put("engine", () -> new EngineCommand(cli));
        all.put("engines", () -> new EnginesCommand(cli));
        all.put("activity", () -> new ActivityCommand(cli));
        all.put("token", () -> TokenCommands.of(cli));
        all.put("workspace", () -> new WorkspaceCommand(cli));
        all.put("sample", () -> new SampleCommand(cli));
        return all;
    }
}
