package dev.paddock.services.monitoring.alerts;

import static java.util.stream.Collectors.joining;

import dev.paddock.model.monitoring.alerts.Alert;
import dev.paddock.model.monitoring.alerts.AlertRule;
import dev.paddock.model.monitoring.alerts.AlertScope;
import dev.paddock.model.monitoring.alerts.AlertSettings;
import dev.paddock.model.monitoring.alerts.Silence;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.subject.Topic;
import dev.paddock.model.text.Units;
import dev.paddock.services.db.Store;
import dev.paddock.services.history.EventTable;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What people do with alerts. */
public record Alerts(Store store, String actor) {
    public static final Topic TOPIC = AlertTable.TOPIC;
    private static final Duration LONGEST_SILENCE = Duration.ofDays(90);
    private static final int MAX_REASON = 500;

    /** Those that are not resolved, the worst first, and then up to so many that are. */
    public List<Alert> list(int resolved) {
        return store.read(
                tx -> Stream.concat(new AlertTable(tx).open().stream(), new AlertTable(tx).resolved(resolved).stream())
                        .toList());
    }

    public List<Silence> silences() {
        return store.read(tx -> new SilenceTable(tx).current());
    }

    /** @throws BadInputException if there is no such alert */
    public Alert get(long id) {
        return store.read(tx -> new AlertTable(tx).find(id))
                .orElseThrow(() -> new BadInputException("There is no alert " + id + ". See `paddock alerts --all`."));
    }

    /** Says that someone is on it. It stays open until its condition ends. */
    public Alert acknowledge(long id, String reason) {
        String why = checked(reason);
        return store.write(tx -> {
            Alert alert = get(id);
            if (alert.resolvedAt() != null) {
                throw new BadInputException("Alert " + id + " has resolved already.");
            }
            new AlertTable(tx).acknowledge(alert, actor + (why.isEmpty() ? "" : ": " + why));
            new EventTable(tx)
                    .add(
                            actor,
                            "alert acknowledged",
                            alert.scope().target(),
                            alert.headline() + (why.isEmpty() ? "" : ". " + why));
            return get(id);
        });
    }

    /** @param rule null for every rule */
    public Silence silence(AlertScope scope, @Nullable AlertRule rule, Duration length, String reason) {
        String why = checked(reason);
        if (why.isEmpty()) {
            throw new BadInputException("Give a reason, so that others know why it is silent.");
        }
        if (length.compareTo(LONGEST_SILENCE) > 0) {
            throw new BadInputException(
                    "A silence lasts " + LONGEST_SILENCE.toDays() + " days at most. For longer, switch the rule off.");
        }
        return store.write(tx -> {
            var silence = new Silence(
                    scope, rule, tx.now().plus(length), actor, tx.secrets().redact(why));
            new SilenceTable(tx).save(silence);
            new EventTable(tx)
                    .add(
                            actor,
                            "alerts silenced",
                            scope.target(),
                            scope + (rule == null ? "" : ", " + rule.title()) + ", for " + Units.duration(length) + ". "
                                    + why);
            return silence;
        });
    }

    public void unsilence(Silence silence) {
        store.update(tx -> {
            new SilenceTable(tx).save(new Silence(silence.scope(), silence.rule(), tx.now(), actor, silence.reason()));
            new EventTable(tx)
                    .add(
                            actor,
                            "silence ended",
                            silence.scope().target(),
                            silence.scope().toString());
        });
    }

    /** What is set for it, without what it inherits. */
    public Map<String, String> settings(AlertScope scope) {
        return store.read(tx -> new AlertSettingTable(tx).own(scope));
    }

    /**
     * @param given a blank value, or {@code inherit}, takes a setting back
     * @throws InvalidFieldsException with every mistake
     */
    public void configure(AlertScope scope, Map<String, String> given) {
        var values = new TreeMap<>(given);
        values.replaceAll((_, value) -> value.strip().equalsIgnoreCase(AlertSettings.INHERIT)
                ? ""
                : value.strip().toLowerCase(Locale.ROOT));
        var _ = AlertSettings.read(values);
        values.keySet().stream()
                .filter(key -> AlertSettings.fieldsOf(scope).stream()
                        .noneMatch(field -> field.key().equals(key)))
                .findFirst()
                .ifPresent(key -> {
                    throw new BadInputException(key + " is a rule of targets. Set it for " + scope.target() + ".");
                });
        store.update(tx -> {
            var table = new AlertSettingTable(tx);
            Map<String, String> before = table.own(scope);
            List<Map.Entry<String, String>> changes = values.entrySet().stream()
                    .filter(entry -> !entry.getValue().equals(before.getOrDefault(entry.getKey(), "")))
                    .toList();
            changes.forEach(change ->
                    table.set(scope, change.getKey(), change.getValue().isEmpty() ? null : change.getValue()));
            if (!changes.isEmpty()) {
                new EventTable(tx)
                        .add(
                                actor,
                                "alert rules changed",
                                scope.target(),
                                scope + ": "
                                        + changes.stream()
                                                .map(change -> change.getKey() + " "
                                                        + (change.getValue().isEmpty()
                                                                ? AlertSettings.INHERIT
                                                                : change.getValue()))
                                                .collect(joining(", ")));
                new AlertTable(tx)
                        .open().stream()
                                .filter(alert -> scope.covers(alert.scope())
                                        && !table.of(alert.scope()).on(alert.rule()))
                                .forEach(new AlertTable(tx)::resolve);
            }
        });
    }

    private static String checked(String reason) {
        if (reason.length() > MAX_REASON) {
            throw new BadInputException("The reason is longer than " + MAX_REASON + " characters. Shorten it.");
        }
        return reason.strip().replaceAll("\\s+", " ");
    }
}
