package dev.paddock.app.cli.targets;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.paddock.app.cli.Cli;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.targets.TargetField;
import dev.paddock.model.text.Units;
import dev.paddock.services.io.Json;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code target} command, and those of its subcommands that take only a name. */
@Command(name = "target", description = "Set up where models can run.")
final class TargetCommands {
    private final Cli cli;

    private TargetCommands(Cli cli) {
        this.cli = cli;
    }

    static CommandLine of(Cli cli) {
        return new CommandLine(new TargetCommands(cli))
                .addSubcommand("add", TargetEditCommand.of(cli, true))
                .addSubcommand("set", TargetEditCommand.of(cli, false))
                .addSubcommand(new TargetListCommand(cli));
    }

    static ObjectNode json(ClusterSettings settings) {
        ObjectNode json = Json.MAPPER.createObjectNode().put("name", settings.name());
        Stream.of(TargetField.values())
                .forEach(field -> json.put(field.key(), settings.optional(field).orElse(null)));
        return json;
    }

    @Command(name = "show", description = "Show a cluster's settings.")
    void show(@Parameters(paramLabel = "NAME") String name) {
        ClusterSettings settings = cli.services().targets().settings(name);
        if (cli.json) {
            cli.terminal.json(json(settings));
        } else {
            cli.terminal.table(Stream.of(TargetField.values())
                    .map(field -> List.of(
                            field.key(),
                            settings.optional(field)
                                    .map(text -> text.replaceAll("\\s+", " "))
                                    .orElse(Units.MISSING)))
                    .toList());
        }
    }

    @Command(name = "default", description = "Choose where submissions go that name no target.")
    void setDefault(@Parameters(paramLabel = "NAME") String name) {
        cli.services().targets().setDefault(name);
        cli.terminal.note(name + " is now the default target.");
    }

    @Command(name = "read-only", description = "Disable every action on a target, for everyone, or allow them again.")
    void readOnly(
            @Parameters(paramLabel = "NAME") String name,
            @Parameters(paramLabel = "on|off") String state,
            @Option(names = "--reason", paramLabel = "TEXT", description = "Why, for the activity.") @Nullable
                    String reason) {
        if (!state.matches("on|off")) {
            throw new BadInputException("Say on or off after the target's name.");
        }
        cli.services().targets().setReadOnly(name, state.equals("on"), reason);
        cli.terminal.note(name
                + (state.equals("on")
                        ? " is read-only. Runs that are queued or under way go on."
                        : " takes actions again."));
    }

    @Command(name = "remove", description = "Forget a cluster that holds no submission. Nothing on it is touched.")
    void remove(
            @Parameters(paramLabel = "NAME") String name,
            @Option(
                            names = "--abandon",
                            description =
                                    "For a cluster or a teammate's computer that is gone: record its submissions as torn down, without deleting anything.")
                    boolean abandon) {
        cli.services().targets().remove(name, abandon, "");
        cli.terminal.note("Removed " + name + ".");
    }
}
