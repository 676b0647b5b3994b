package dev.paddock.services.monitoring.alerts;

import dev.paddock.model.monitoring.TimeRange;
import dev.paddock.model.monitoring.alerts.Alert;
import dev.paddock.model.monitoring.alerts.AlertRule;
import dev.paddock.model.monitoring.alerts.AlertScope;
import dev.paddock.model.monitoring.alerts.Silence;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.subject.Topic;
import dev.paddock.model.text.Sentences;
import dev.paddock.model.text.Units;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.history.OutboxTable;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Every alert that has fired. The webhook's message is written with the change that it reports, so it is sent once, by whichever engine. */
public record AlertTable(Transaction tx) {
    public static final Topic TOPIC = new Topic("alerts");
    private static final int MAX_CAUSE = 300;

    private record Row(
            long id,
            AlertRule rule,
            String target,
            String deployment,
            @Nullable SubmissionId submission,
            String cause,
            String nextStep,
            Instant since,
            @Nullable Instant resolvedAt,
            @Nullable Instant notifiedAt,
            @Nullable String acknowledgement) {}

    /** Does nothing if it is firing already, or its rule is off. */
    public void fire(AlertRule rule, AlertScope scope, @Nullable SubmissionId submission, Problem problem) {
        tx.lock("alerts");
        if (find(rule, scope).isEmpty() && new AlertSettingTable(tx).of(scope).on(rule)) {
            Problem safe = tx.secrets().redact(problem);
            tx.sql()
                    .execute(
                            "INSERT INTO alerts (id, rule, target, deployment, submission, cause, next_step, since) VALUES ((SELECT coalesce(max(id), 0) + 1 FROM alerts), ?, ?, ?, ?, ?, ?, ?)",
                            rule,
                            scope.target(),
                            scope.path(),
                            Objects.toString(submission, null),
                            safe.cause(),
                            safe.nextStep(),
                            tx.now());
            find(rule, scope).ifPresent(this::announceIfDue);
            tx.changed(TOPIC);
        }
    }

    /** For a cause that has changed while its alert fires, as a crash loop's count does. Nobody is told again. */
    public void reword(Alert alert, String cause) {
        String safe = tx.secrets().redact(cause);
        if (!safe.equals(alert.problem().cause())) {
            tx.sql().execute("UPDATE alerts SET cause = ? WHERE id = ?", safe, alert.id());
            tx.changed(TOPIC);
        }
    }

    public void resolve(AlertRule rule, AlertScope scope) {
        find(rule, scope).ifPresent(this::resolve);
    }

    public void resolve(Alert alert) {
        if (tx.sql()
                        .execute(
                                "UPDATE alerts SET resolved_at = ? WHERE id = ? AND resolved_at IS NULL",
                                tx.now(),
                                alert.id())
                > 0) {
            if (alert.notifiedAt() != null && alert.silence() == null) {
                new OutboxTable(tx)
                        .add(alert.headline() + ", resolved after "
                                + Units.duration(Duration.between(alert.since(), tx.now())) + ".");
            }
            tx.changed(TOPIC);
        }
    }

    /** Tells of one that is firing and that nobody has heard of, as when its silence has ended. */
    public void announceIfDue(Alert alert) {
        if (alert.state() == Alert.State.FIRING
                && alert.notifiedAt() == null
                && tx.sql()
                                .execute(
                                        "UPDATE alerts SET notified_at = ? WHERE id = ? AND notified_at IS NULL AND resolved_at IS NULL",
                                        tx.now(),
                                        alert.id())
                        > 0) {
            new OutboxTable(tx)
                    .add(alert.headline() + ". " + Sentences.of(alert.problem().cause(), MAX_CAUSE) + " "
                            + alert.problem().nextStep() + " Alert " + alert.id() + "; see `" + alert.evidence()
                            + "`.");
            tx.changed(TOPIC);
        }
    }

    void acknowledge(Alert alert, String note) {
        tx.sql()
                .execute(
                        "UPDATE alerts SET acknowledgement = ? WHERE id = ?",
                        tx.secrets().redact(note),
                        alert.id());
        tx.changed(TOPIC);
    }

    /** The worst first. */
    public List<Alert> open() {
        return read("resolved_at IS NULL ORDER BY id").stream()
                .sorted(Comparator.comparing(Alert::rule))
                .toList();
    }

    /** Those that fired in a range, the oldest first. */
    public List<Alert> of(AlertScope scope, TimeRange range) {
        return read(
                "target = ? AND deployment = ? AND since BETWEEN ? AND ? ORDER BY id",
                scope.target(),
                scope.path(),
                range.from(),
                range.to());
    }

    /** Those that fired from a time on, the newest first. */
    public List<Alert> since(Instant from, int limit) {
        return read("since >= ? ORDER BY id DESC LIMIT ?", from, limit);
    }

    /** The newest first. */
    List<Alert> resolved(int limit) {
        return read("resolved_at IS NOT NULL ORDER BY id DESC LIMIT ?", limit);
    }

    Optional<Alert> find(long id) {
        return read("id = ?", id).stream().findFirst();
    }

    private Optional<Alert> find(AlertRule rule, AlertScope scope) {
        return read(
                        "target = ? AND deployment = ? AND rule = ? AND resolved_at IS NULL",
                        scope.target(),
                        scope.path(),
                        rule)
                .stream()
                .findFirst();
    }

    /** @param condition a literal of this class, never a user's text */
    private List<Alert> read(String condition, Object... values) {
        List<Row> rows = tx.sql()
                .select("SELECT * FROM alerts WHERE " + condition, values)
                .mapTo(Row.class)
                .list();
        List<Silence> silences = rows.isEmpty() ? List.of() : new SilenceTable(tx).current();
        return rows.stream()
                .map(row -> {
                    var scope = new AlertScope(row.target(), row.deployment());
                    return new Alert(
                            row.id(),
                            row.rule(),
                            scope,
                            row.submission(),
                            new Problem(row.cause(), row.nextStep()),
                            row.since(),
                            row.resolvedAt(),
                            row.notifiedAt(),
                            row.acknowledgement(),
                            silences.stream()
                                    .filter(silence -> row.resolvedAt() == null && silence.covers(scope, row.rule()))
                                    .findFirst()
                                    .orElse(null));
                })
                .toList();
    }
}
