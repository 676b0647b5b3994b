package dev.paddock.services.monitoring.alerts;

import dev.paddock.model.monitoring.alerts.AlertRule;
import dev.paddock.model.monitoring.alerts.AlertScope;
import dev.paddock.model.monitoring.alerts.Silence;
import dev.paddock.model.text.Units;
import dev.paddock.services.db.Transaction;
import java.time.Instant;
import java.util.List;
import java.util.Locale;

/** The silences. A later one for the same subject and rule takes the earlier one's place. */
record SilenceTable(Transaction tx) {
    private record Row(String target, String deployment, String rule, Instant endsAt, String actor, String reason) {}

    /** The longest first. */
    List<Silence> current() {
        return tx.sql()
                .select("SELECT * FROM silences WHERE ends_at > ? ORDER BY ends_at DESC", tx.now())
                .mapTo(Row.class)
                .map(row -> new Silence(
                        new AlertScope(row.target(), row.deployment()),
                        row.rule().isEmpty()
                                ? null
                                : AlertRule.valueOf(row.rule().toUpperCase(Locale.ROOT)),
                        row.endsAt(),
                        row.actor(),
                        row.reason()))
                .list();
    }

    void save(Silence silence) {
        tx.sql()
                .execute(
                        "INSERT INTO silences (target, deployment, rule, ends_at, actor, reason) VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (target, deployment, rule) DO UPDATE SET ends_at = excluded.ends_at, actor = excluded.actor, reason = excluded.reason",
                        silence.scope().target(),
                        silence.scope().path(),
                        silence.rule() == null ? "" : Units.word(silence.rule()),
                        silence.until(),
                        silence.actor(),
                        tx.secrets().redact(silence.reason()));
        tx.changed(AlertTable.TOPIC);
    }
}
