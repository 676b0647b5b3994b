package dev.paddock.app.cli;

import dev.paddock.model.cluster.ClusterSettings;
import dev.paddock.model.cluster.TargetField;
import dev.paddock.services.operations.TargetSetup;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code target add} and {@code target set}, with an option for each of a cluster's settings. */
@Command(sortOptions = false, abbreviateSynopsis = true)
final class TargetEditCommand implements Callable<Integer> {
    @Parameters(paramLabel = "NAME", description = "What submissions call it, such as prod-east.")
    private String name;

    @CommandLine.Spec
    private CommandLine.Model.CommandSpec command;

    private final Cli cli;
    private final boolean adding;

    private TargetEditCommand(Cli cli, boolean adding) {
        this.cli = cli;
        this.adding = adding;
    }

    static CommandLine of(Cli cli, boolean adding) {
        var line = new CommandLine(new TargetEditCommand(cli, adding));
        line.getCommandSpec()
                .usageMessage()
                .description(
                        adding
                                ? "Add a Kubernetes cluster; see docs/cluster.md. Uses no network."
                                : "Change a cluster's settings. An empty value restores the default.");
        for (TargetField field : TargetField.values()) {
            String note = field.required()
                    ? " Required."
                    : field.fallback().isEmpty() ? "" : " Default: " + field.fallback() + ".";
            line.getCommandSpec()
                    .addOption(CommandLine.Model.OptionSpec.builder(field.option())
                            .type(String.class)
                            .paramLabel(field.choices().isEmpty() ? "VALUE" : String.join("|", field.choices()))
                            .description(field.help() + note)
                            .build());
        }
        return line;
    }

    @Override
    public Integer call() {
        TargetSetup targets = cli.operations().targets();
        var values = new HashMap<String, String>(
                adding ? Map.of() : targets.settings(name).values());
        for (TargetField field : TargetField.values()) {
            String value = command.findOption(field.option()).getValue();
            if (value != null) {
                boolean relative = field == TargetField.KUBECONFIG && !value.isBlank() && !value.startsWith("~");
                values.put(field.key(), relative ? cli.directory.resolve(value).toString() : value);
            }
        }
        ClusterSettings settings = targets.read(name, values);
        if (adding) {
            targets.add(settings);
        } else {
            targets.change(settings);
        }
        if (cli.json) {
            cli.terminal.json(TargetCommands.json(settings));
        }
        cli.terminal.note(
                (adding ? "Added " : "Changed ") + name + ". Check it with `paddock doctor --target " + name + "`.");
        return ExitCode.DONE;
    }
}
