package dev.paddock.app.cli.monitoring;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.paddock.app.cli.Cli;
import dev.paddock.app.cli.FormOptions;
import dev.paddock.model.monitoring.TimeRange;
import dev.paddock.model.monitoring.alerts.Alert;
import dev.paddock.model.monitoring.alerts.AlertScope;
import dev.paddock.model.monitoring.alerts.AlertSettings;
import dev.paddock.model.monitoring.alerts.Silence;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.text.Units;
import dev.paddock.services.io.Json;
import dev.paddock.services.monitoring.alerts.Alerts;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code alerts} command and its subcommands. */
@Command(name = "alerts", description = "The alerts that are not resolved, the worst first.")
final class AlertsCommand implements Runnable {
    private static final int RESOLVED_SHOWN = 1000;
    private static final String SUBJECT =
            "An alert's id for that rule alone, or the name of a deployment or a target for all of its rules.";

    @Option(names = "--all", description = "Also the latest " + RESOLVED_SHOWN + " that have resolved.")
    private boolean all;

    @CommandLine.Spec
    private CommandLine.Model.CommandSpec command;

    private final Cli cli;

    private AlertsCommand(Cli cli) {
        this.cli = cli;
    }

    static CommandLine of(Cli cli) {
        var line = new CommandLine(new AlertsCommand(cli));
        FormOptions.add(requireNonNull(line.getSubcommands().get("rules")), AlertSettings.FIELDS);
        return line;
    }

    @Override
    public void run() {
        cli.services().fleet().checkCoverage();
        print(cli.services().alerts().list(all ? RESOLVED_SHOWN : 0));
        noteSilences();
    }

    @Command(name = "ack", description = "Say that you are on it. It stays open until its condition ends.")
    void acknowledge(
            @Parameters(paramLabel = "ID") long id,
            @Option(names = "--reason", paramLabel = "TEXT", defaultValue = "") String reason) {
        print(List.of(cli.services().alerts().acknowledge(id, reason)));
    }

    @Command(name = "silence", description = "Keep alerts from the overview, the desktop and the webhook for a time.")
    void silence(
            @Parameters(paramLabel = "SUBJECT", description = SUBJECT) String subject,
            @Option(
                            names = "--for",
                            paramLabel = "DURATION",
                            defaultValue = "1h",
                            description = "Default: ${DEFAULT-VALUE}.")
                    String length,
            @Option(names = "--reason", paramLabel = "TEXT", required = true) String reason,
            @Option(names = "--target", paramLabel = "NAME", description = "The deployment's.") @Nullable
                    String target) {
        Alerts alerts = cli.services().alerts();
        Silence silence = alerts.silence(
                scope(subject, target),
                alert(subject).map(Alert::rule).orElse(null),
                TimeRange.duration(length),
                reason);
        print(alerts.list(0).stream()
                .filter(alert -> silence.covers(alert.scope(), alert.rule()))
                .toList());
        noteSilences();
    }

    @Command(name = "unsilence", description = "End silences early.")
    void unsilence(
            @Parameters(paramLabel = "SUBJECT", description = SUBJECT) String subject,
            @Option(names = "--target", paramLabel = "NAME", description = "The deployment's.") @Nullable
                    String target) {
        Alerts alerts = cli.services().alerts();
        AlertScope scope = scope(subject, target);
        Optional<Alert> alert = alert(subject);
        List<Silence> ending = alerts.silences().stream()
                .filter(silence -> alert.map(one -> silence.covers(scope, one.rule()))
                        .orElse(silence.scope().equals(scope)))
                .toList();
        if (ending.isEmpty()) {
            throw new BadInputException(scope + " has no silence. See `paddock alerts`.");
        }
        ending.forEach(alerts::unsilence);
        print(alerts.list(0));
    }

    @Command(
            name = "rules",
            sortOptions = false,
            description =
                    "Show or change the rules of a target or a deployment. The value inherit takes a setting back.")
    void rules(
            @Parameters(paramLabel = "SUBJECT", description = "The name of a target or a deployment.") String subject,
            @Option(names = "--target", paramLabel = "NAME", description = "The deployment's.") @Nullable
                    String target) {
        Alerts alerts = cli.services().alerts();
        AlertScope scope = cli.services().fleet().scope(subject, target);
        Map<String, String> given = FormOptions.given(
                requireNonNull(command.subcommands().get("rules")).getCommandSpec(), AlertSettings.FIELDS);
        if (!given.isEmpty()) {
            alerts.configure(scope, given);
        }
        Map<String, String> own = alerts.settings(scope);
        Map<String, String> inherited = alerts.settings(AlertScope.of(scope.target()));
        var values = new LinkedHashMap<String, String>();
        AlertSettings.fieldsOf(scope)
                .forEach(field -> values.put(
                        field.key(),
                        own.getOrDefault(
                                field.key(),
                                inherited.getOrDefault(
                                        field.key(), field.choices().isEmpty() ? field.fallback() : "on"))));
        if (cli.json) {
            cli.terminal.json(values);
        } else {
            cli.terminal.table(
                    List.of("SETTING", "VALUE", "FROM"),
                    values.entrySet().stream()
                            .map(entry -> List.of(
                                    entry.getKey(),
                                    entry.getValue().isEmpty() ? "budget_s" : entry.getValue(),
                                    own.containsKey(entry.getKey())
                                            ? scope.name()
                                            : inherited.containsKey(entry.getKey()) ? scope.target() : "default")));
        }
    }

    private Optional<Alert> alert(String subject) {
        return subject.matches("\\d{1,15}")
                ? Optional.of(cli.services().alerts().get(Long.parseLong(subject)))
                : Optional.empty();
    }

    private AlertScope scope(String subject, @Nullable String target) {
        return alert(subject)
                .map(Alert::scope)
                .orElseGet(() -> cli.services().fleet().scope(subject, target));
    }

    private void noteSilences() {
        cli.services()
                .alerts()
                .silences()
                .forEach(silence -> cli.terminal.note(silence.describe(ZoneId.systemDefault())));
    }

    private void print(List<Alert> alerts) {
        if (cli.json) {
            cli.terminal.json(alerts.stream().map(AlertsCommand::json).toList());
        } else if (alerts.isEmpty()) {
            cli.terminal.note("There is no alert.");
        } else {
            cli.terminal.table(
                    List.of("ID", "STATE", "SINCE", "RULE", "SUBJECT", "SUMMARY"),
                    alerts.stream()
                            .map(alert -> List.of(
                                    String.valueOf(alert.id()),
                                    Units.word(alert.state()),
                                    Units.timestamp(alert.since(), ZoneId.systemDefault()),
                                    alert.rule().title(),
                                    alert.scope().toString(),
                                    alert.problem().toString().replace('\n', ' '))));
        }
    }

    private static ObjectNode json(Alert alert) {
        return Json.MAPPER
                .createObjectNode()
                .put("id", alert.id())
                .put("rule", Units.word(alert.rule()))
                .put("subject", alert.scope().name())
                .put("state", Units.word(alert.state()))
                .put("since", alert.since().toString())
                .put("summary", alert.problem().cause())
                .put("next_step", alert.problem().nextStep())
                .put("target", alert.scope().target())
                .put("resolved_at", Objects.toString(alert.resolvedAt(), null))
                .put("note", alert.note().isEmpty() ? null : alert.note())
                .put("evidence", alert.evidence());
    }
}
