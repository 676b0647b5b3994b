package dev.paddock.services.workspace;

import dev.paddock.model.targets.TargetId;
import dev.paddock.services.access.TokenTable;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.targets.TargetTable;
import java.util.Optional;
import java.util.stream.Stream;

/** Gives what was on the one computer of a private store to the computer that a team's store is opened on. */
final class LocalTargetAdoption {
    private LocalTargetAdoption() {}

    static void adopt(Transaction tx) {
        Stream.of(
                        "submissions",
                        "deployments",
                        "runs",
                        "weights",
                        "gpu_claims",
                        "policies",
                        "events",
                        "monitored",
                        "target_looks",
                        "metric_ticks",
                        "metric_blocks",
                        "test_traffic",
                        "alerts",
                        "silences",
                        "alert_settings",
                        "gpu_usage")
                .forEach(table -> tx.sql()
                        .execute(
                                "UPDATE " + table + " SET target = ? WHERE target = ?",
                                tx.localTarget(),
                                TargetId.LOCAL));
        tx.sql().execute("UPDATE read_only_targets SET name = ? WHERE name = ?", tx.localTarget(), TargetId.LOCAL);
        var tokens = new TokenTable(tx);
        tokens.all().stream()
                .filter(token -> TargetId.LOCAL.equals(token.target()))
                .forEach(token -> tokens.replace(token.on(tx.localTarget())));
        var targets = new TargetTable(tx);
        if (targets.defaultName().equals(Optional.of(TargetId.LOCAL))) {
            targets.setDefault(tx.localTarget());
        }
    }
}
