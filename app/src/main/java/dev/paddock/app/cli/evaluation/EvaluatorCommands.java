package dev.paddock.app.cli.evaluation;

import static java.util.stream.Collectors.joining;

import dev.paddock.app.cli.Checks;
import dev.paddock.app.cli.Cli;
import dev.paddock.app.cli.ExitCode;
import dev.paddock.app.cli.FormOptions;
import dev.paddock.model.evaluation.Evaluator;
import dev.paddock.model.evaluation.Role;
import dev.paddock.model.fields.FormField;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.targets.Check;
import dev.paddock.model.text.Units;
import dev.paddock.services.evaluation.EvaluatorSetup;
import dev.paddock.services.io.Secrets;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "evaluator", description = "Set up the reward model, the safety judge and the battle judge.")
final class EvaluatorCommands {
    private static final String ROLES = "reward, safety or battles.";

    private final Cli cli;

    private EvaluatorCommands(Cli cli) {
        this.cli = cli;
    }

    static CommandLine of(Cli cli) {
        var set = new CommandLine(new Setters());
        for (Role role : Role.values()) {
            var line = FormOptions.add(new CommandLine(new Setter(cli, role)), Evaluator.fields(role));
            line.getCommandSpec()
                    .usageMessage()
                    .description(role.purpose(), "A key is read from " + Secrets.keyOf(role) + ".");
            set.addSubcommand(Units.word(role), line);
        }
        return new CommandLine(new EvaluatorCommands(cli)).addSubcommand(set);
    }

    @Command(name = "list", description = "Show those that are set.")
    void list() {
        EvaluatorSetup setup = cli.services().evaluators();
        if (cli.json) {
            cli.terminal.json(Stream.of(Role.values())
                    .flatMap(role -> setup.find(role).stream())
                    .map(evaluator -> json(setup, evaluator.role()))
                    .toList());
        } else {
            cli.terminal.table(Stream.of(Role.values())
                    .map(role -> List.of(
                            Units.word(role),
                            setup.find(role).isEmpty()
                                    ? "not set"
                                    : setup.values(role).entrySet().stream()
                                            .map(Object::toString)
                                            .collect(joining(" "))))
                    .toList());
        }
    }

    @Command(name = "test", description = "Put a good and a bad reply to it. Exits with 1 unless it tells them apart.")
    int test(@Parameters(paramLabel = "ROLE", description = ROLES) Role role) {
        EvaluatorSetup setup = cli.services().evaluators();
        List<Check> checks = setup.test(setup.find(role).orElseThrow(() -> new BadInputException(role.absence())));
        if (cli.json) {
            cli.terminal.json(checks.stream().map(Checks::json).toList());
        } else {
            cli.terminal.table(Checks.rows(checks));
        }
        return Checks.anyFailed(checks) ? ExitCode.FAILED : ExitCode.DONE;
    }

    @Command(name = "remove", description = "Forget it. Scores and battles are kept.")
    void remove(@Parameters(paramLabel = "ROLE", description = ROLES) Role role) {
        cli.services().evaluators().remove(role, "");
        cli.terminal.note(role.absence().cause());
    }

    private static Map<String, @Nullable String> json(EvaluatorSetup setup, Role role) {
        Map<String, String> values = setup.values(role);
        var json = new LinkedHashMap<String, @Nullable String>();
        json.put("role", Units.word(role));
        Evaluator.fields(role).forEach(field -> json.put(field.key(), values.get(field.key())));
        return json;
    }

    /** Only holds subcommands. */
    @Command(name = "set", description = "Set or change one. An empty value restores the default. Uses no network.")
    static final class Setters {}

    @Command(sortOptions = false, abbreviateSynopsis = true)
    static final class Setter implements Runnable {
        @CommandLine.Spec
        private CommandLine.Model.CommandSpec command;

        private final Cli cli;
        private final Role role;

        Setter(Cli cli, Role role) {
            this.cli = cli;
            this.role = role;
        }

        @Override
        public void run() {
            EvaluatorSetup setup = cli.services().evaluators();
            List<FormField> fields = Evaluator.fields(role);
            Map<String, String> given = FormOptions.given(command, fields);
            given.computeIfPresent(
                    Evaluator.CA_FILE,
                    (_, file) ->
                            file.isBlank() ? file : cli.directory.resolve(file).toString());
            var values = new HashMap<>(setup.values(role));
            values.putAll(given);
            // What was saved for another protocol goes, while what is given for one is refused.
            String protocol = FormField.modeOf(fields, values);
            fields.stream()
                    .filter(field -> !field.appliesWith(protocol) && !given.containsKey(field.key()))
                    .forEach(field -> values.remove(field.key()));
            Evaluator evaluator = setup.read(role, values);
            setup.save(evaluator);
            if (cli.json) {
                cli.terminal.json(json(setup, role));
            }
            cli.terminal.note(role.title() + ": " + evaluator.describe() + ". Check it with `paddock evaluator test "
                    + Units.word(role) + "`.");
        }
    }
}
