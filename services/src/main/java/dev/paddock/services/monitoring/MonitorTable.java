package dev.paddock.services.monitoring;

import dev.paddock.model.engine.EngineRole;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.engine.EngineTable;
import java.util.Optional;

/** Which engine monitors each target. Its lease lasts for as long as it lives. */
record MonitorTable(Transaction tx) {
    /** Empty unless a living engine has the lease. */
    Optional<String> owner(String target) {
        return presence(target).map(EngineTable.Presence::id);
    }

    /** A window gives way to an engine without one, which is likelier to stay awake and near the cluster. */
    boolean available(String target, EngineRole role) {
        return presence(target)
                .map(owner -> owner.role().kind() == EngineRole.Mode.WINDOW && role.kind() == EngineRole.Mode.ENGINE)
                .orElse(true);
    }

    boolean take(String target, String engine, EngineRole role) {
        return tx.tryLock("monitor " + target)
                && available(target, role)
                && tx.sql()
                                .execute(
                                        "INSERT INTO monitors (target, engine) VALUES (?, ?) ON CONFLICT (target) DO UPDATE SET engine = excluded.engine",
                                        target,
                                        engine)
                        > 0;
    }

    void release(String target, String engine) {
        tx.sql().execute("DELETE FROM monitors WHERE target = ? AND engine = ?", target, engine);
    }

    private Optional<EngineTable.Presence> presence(String target) {
        return tx.sql()
                .select("SELECT engine FROM monitors WHERE target = ?", target)
                .mapTo(String.class)
                .findOne()
                .flatMap(id -> new EngineTable(tx)
                        .all().stream()
                                .filter(engine -> engine.id().equals(id) && engine.aliveAt(tx.now()))
                                .findFirst());
    }
}
