package dev.paddock.services.monitoring;

import dev.paddock.model.monitoring.alerts.AlertRule;
import dev.paddock.model.monitoring.alerts.AlertScope;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.text.Units;
import dev.paddock.services.db.Store;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.monitoring.alerts.AlertTable;
import dev.paddock.services.submission.SubmissionSearch;
import dev.paddock.services.targets.TargetTable;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Raises the alert for targets that have something to monitor, and no engine that does. */
record Coverage(Store store) {
    /** Long enough for an engine to be restarted. */
    static final Duration GRACE = Duration.ofMinutes(2);

    /** Teammates' computers are left out, since those are shut as a matter of course. */
    void check() {
        Map<String, Optional<Problem>> changes = store.read(tx -> {
            var since = new HashMap<String, Instant>();
            new MonitoredTable(tx)
                    .current().stream()
                            .filter(row -> !row.key().owned())
                            .forEach(row -> since.merge(row.key().target(), row.addedAt(), Coverage::earlier));
            new SubmissionSearch(tx)
                    .active().stream()
                            .filter(SubmissionState::serving)
                            .forEach(state -> since.merge(
                                    state.submission().target(),
                                    state.lastDeployment().stages().stream()
                                            .flatMap(stage -> Stream.ofNullable(stage.finishedAt()))
                                            .max(Comparator.naturalOrder())
                                            .orElse(state.submission().createdAt()),
                                    Coverage::earlier));
            Set<String> alerted = new AlertTable(tx)
                    .open().stream()
                            .filter(alert -> alert.rule() == AlertRule.UNMONITORED)
                            .map(alert -> alert.scope().target())
                            .collect(Collectors.toSet());
            var found = new HashMap<String, Optional<Problem>>();
            Stream.concat(Stream.of(store.localTarget()), new TargetTable(tx).names().stream())
                    .forEach(target -> {
                        Optional<Problem> lapse =
                                Optional.ofNullable(since.get(target)).flatMap(first -> lapse(tx, target, first));
                        if (lapse.isPresent() != alerted.contains(target)) {
                            found.put(target, lapse);
                        }
                    });
            return found;
        });
        if (!changes.isEmpty()) {
            store.update(tx -> changes.forEach((target, lapse) -> lapse.ifPresentOrElse(
                    problem -> new AlertTable(tx).fire(AlertRule.UNMONITORED, AlertScope.of(target), null, problem),
                    () -> new AlertTable(tx).resolve(AlertRule.UNMONITORED, AlertScope.of(target)))));
        }
    }

    private static Optional<Problem> lapse(Transaction tx, String target, Instant needed) {
        Instant last = new TargetLookTable(tx)
                .lookedAt(target)
                .filter(needed::isBefore)
                .orElse(needed);
        return last.plus(GRACE).isAfter(tx.now())
                ? Optional.empty()
                : Optional.of(
                        new Problem(
                                "No engine has looked at " + target + " for " + Units.age(last, tx.now())
                                        + ", so nothing there would raise an alert.",
                                "Open Paddock, or run `paddock engine`, on a computer that can reach it. If one is running, read its log."));
    }

    private static Instant earlier(Instant one, Instant other) {
        return one.isBefore(other) ? one : other;
    }
}
