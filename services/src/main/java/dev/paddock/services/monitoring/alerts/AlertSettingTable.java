package dev.paddock.services.monitoring.alerts;

import dev.paddock.model.monitoring.alerts.AlertScope;
import dev.paddock.model.monitoring.alerts.AlertSettings;
import dev.paddock.services.db.Transaction;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What has been changed about the alert rules, for targets and for single deployments. */
public record AlertSettingTable(Transaction tx) {
    private record Row(String deployment, String name, String value) {}

    public AlertSettings of(AlertScope scope) {
        return on(scope.target()).apply(scope);
    }

    /** Reads once, for any number of a target's deployments. */
    public Function<AlertScope, AlertSettings> on(String target) {
        Map<String, Map<String, String>> byPath = rows(target);
        Map<String, String> inherited = byPath.getOrDefault("", Map.of());
        AlertSettings usual = inherited.isEmpty() ? AlertSettings.DEFAULTS : AlertSettings.read(inherited);
        return scope -> Optional.ofNullable(byPath.get(scope.path()))
                .map(own -> {
                    var values = new HashMap<>(inherited);
                    values.putAll(own);
                    return AlertSettings.read(values);
                })
                .orElse(usual);
    }

    /** Without what it inherits. */
    Map<String, String> own(AlertScope scope) {
        return rows(scope.target()).getOrDefault(scope.path(), Map.of());
    }

    /** @param value null to inherit */
    void set(AlertScope scope, String name, @Nullable String value) {
        tx.lock("alert settings");
        tx.sql()
                .execute(
                        "DELETE FROM alert_settings WHERE target = ? AND deployment = ? AND name = ?",
                        scope.target(),
                        scope.path(),
                        name);
        if (value != null) {
            tx.sql()
                    .execute(
                            "INSERT INTO alert_settings (target, deployment, name, value) VALUES (?, ?, ?, ?)",
                            scope.target(),
                            scope.path(),
                            name,
                            value);
        }
        tx.changed(AlertTable.TOPIC);
    }

    private Map<String, Map<String, String>> rows(String target) {
        return tx.sql()
                .select("SELECT * FROM alert_settings WHERE target = ?", target)
                .mapTo(Row.class)
                .collect(Collectors.groupingBy(Row::deployment, Collectors.toMap(Row::name, Row::value)));
    }
}
