package dev.paddock.app.cli.targets;

import dev.paddock.app.cli.Cli;
import dev.paddock.app.cli.ExitCode;
import dev.paddock.app.cli.FormOptions;
import dev.paddock.model.fields.Fields;
import dev.paddock.model.fields.FormField;
import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.targets.Proposal;
import dev.paddock.model.targets.TargetField;
import dev.paddock.services.io.TextFiles;
import dev.paddock.services.targets.kubernetes.client.Kubeconfig;
import dev.paddock.services.targets.setup.TargetSetup;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code target add} and {@code target set}, with an option for each of a cluster's settings. */
@Command(sortOptions = false, abbreviateSynopsis = true)
final class TargetEditCommand implements Callable<Integer> {
    private static final List<FormField> FIELDS = TargetField.form();

    @Parameters(paramLabel = "NAME", description = "What submissions call it, such as prod-east.")
    private String name;

    @Option(
            names = "--discover",
            description = "Ask the cluster for the namespace, KServe and GPU settings that are not given.")
    private boolean discover;

    @Option(names = "--pod-patch-file", paramLabel = "FILE", description = "Take --pod-patch from a file.")
    private @Nullable Path patchFile;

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
                                ? "Add a Kubernetes cluster; see docs/cluster.md. Uses no network unless told to discover."
                                : "Change a cluster's settings. An empty value restores the default.");
        return FormOptions.add(line, FIELDS);
    }

    @Override
    public Integer call() {
        TargetSetup targets = cli.services().targets();
        var values = new HashMap<String, String>(
                adding ? Map.of() : targets.settings(name).values());
        FormOptions.given(command, FIELDS).forEach((key, value) -> {
            boolean files = key.equals(TargetField.KUBECONFIG.key()) && !value.isBlank();
            values.put(key, files ? Kubeconfig.of(value, cli.directory).toString() : value);
        });
        if (patchFile != null) {
            values.put(
                    TargetField.POD_PATCH.key(),
                    TextFiles.read(cli.directory.resolve(patchFile), Fields.MAX_TEXT_LENGTH));
        }
        if (discover) {
            Proposal proposal = cli.services().targetChecks().discover(values);
            for (Proposal.Setting found : proposal.settings()) {
                // On a saved target, auto has found the way of serving already, and another would hide its servers.
                if ((adding || !found.field().locatesResources())
                        && values.putIfAbsent(found.field().key(), found.value()) == null) {
                    cli.terminal.note(found.field().key() + ": " + found.value() + ". " + found.explanation());
                }
            }
            proposal.notes().forEach(cli.terminal::note);
        }
        ClusterSettings settings = targets.forms().read(name, values);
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
