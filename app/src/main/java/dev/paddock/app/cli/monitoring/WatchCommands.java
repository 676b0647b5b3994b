package dev.paddock.app.cli.monitoring;

import static java.util.Objects.requireNonNull;

import dev.paddock.app.cli.Cli;
import dev.paddock.app.cli.FormOptions;
import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.fields.FormField;
import dev.paddock.model.monitoring.Watch;
import dev.paddock.model.monitoring.serving.DeploymentSummary;
import java.util.HashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code watch} command and its subcommands. */
@Command(name = "watch", description = "Monitor servers that Paddock did not create. It never changes them.")
final class WatchCommands {
    enum Switch {
        ON,
        OFF
    }

    private static final List<FormField> OPTIONS = Watch.FIELDS.stream()
            .filter(field -> !field.key().equals(Watch.NAME))
            .toList();

    @CommandLine.Spec
    private CommandLine.Model.CommandSpec command;

    private final Cli cli;

    private WatchCommands(Cli cli) {
        this.cli = cli;
    }

    static CommandLine of(Cli cli) {
        var line = new CommandLine(new WatchCommands(cli));
        FormOptions.add(requireNonNull(line.getSubcommands().get("add")), OPTIONS);
        return line;
    }

    @Command(name = "add", description = "Watch the server at a URL.")
    void add(
            @Parameters(paramLabel = "NAME") String name,
            @Option(
                            names = "--target",
                            paramLabel = "NAME",
                            description = "The target whose engine monitors it. By default, this computer.")
                    @Nullable
                    String target) {
        var values = new HashMap<>(FormOptions.given(
                requireNonNull(command.subcommands().get("add")).getCommandSpec(), OPTIONS));
        values.put(Watch.NAME, name);
        values.computeIfPresent(
                "ca_file",
                (_, file) -> cli.directory.resolve(file).toAbsolutePath().toString());
        DeploymentKey key = cli.services().watches().add(values, target);
        MonitoringCli.refreshed(cli, key.target());
        print(key);
        cli.terminal.note("Its metrics are counted while the window or `paddock engine` runs.");
    }

    @Command(name = "remove", description = "Stop watching a URL. Its metrics stay.")
    void remove(
            @Parameters(paramLabel = "NAME") String name,
            @Option(names = "--target", paramLabel = "NAME") @Nullable String target) {
        DeploymentKey key = cli.services().fleet().find(name, target);
        cli.services().watches().remove(key, "");
        print(key);
    }

    @Command(name = "probe", description = "Allow or forbid asking a watched server for one token while it is quiet.")
    void probe(
            @Parameters(paramLabel = "NAME") String name,
            @Parameters(paramLabel = "on|off") Switch state,
            @Option(names = "--target", paramLabel = "NAME") @Nullable String target) {
        DeploymentKey key = cli.services().fleet().find(name, target);
        cli.services().watches().setProbe(key, state == Switch.ON);
        print(key);
    }

    private void print(DeploymentKey key) {
        DeploymentSummary summary = cli.services().fleet().summary(key);
        if (cli.json) {
            cli.terminal.json(DeploymentsCommand.json(summary));
        } else {
            DeploymentsCommand.print(cli, List.of(summary));
        }
    }
}
