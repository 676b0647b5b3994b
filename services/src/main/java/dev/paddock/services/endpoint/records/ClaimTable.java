package dev.paddock.services.endpoint.records;

import dev.paddock.model.subject.DeploymentName;
import dev.paddock.services.db.Transaction;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Who may still send requests to a deployment: the router of each engine, and the gateway route of each endpoint. */
public record ClaimTable(Transaction tx) {
    /** A router that has been silent for this long holds nothing up. */
    public static final Duration ROUTER_TERM = Duration.ofSeconds(30);

    /** @param leftAt when a gateway route stopped naming it; null while it does */
    public record Claim(DeploymentName deployment, @Nullable Instant leftAt) {}

    public List<Claim> of(String holder) {
        return tx.sql()
                .select("SELECT deployment, left_at FROM route_claims WHERE holder = ?", holder)
                .mapTo(Claim.class)
                .list();
    }

    /** Comes before the first request. */
    public void add(String holder, DeploymentName name) {
        tx.sql()
                .execute(
                        "INSERT INTO route_claims (holder, deployment) VALUES (?, ?) ON CONFLICT (holder, deployment) DO UPDATE SET left_at = NULL",
                        holder,
                        name);
    }

    public void markLeft(String holder, DeploymentName name) {
        tx.sql()
                .execute(
                        "UPDATE route_claims SET left_at = ? WHERE holder = ? AND deployment = ?",
                        tx.now(),
                        holder,
                        name);
    }

    public void drop(String holder, DeploymentName name) {
        tx.sql().execute("DELETE FROM route_claims WHERE holder = ? AND deployment = ?", holder, name);
    }

    public void dropAll(String holder) {
        tx.sql().execute("DELETE FROM route_claims WHERE holder = ?", holder);
        tx.sql().execute("DELETE FROM routers WHERE id = ?", holder);
    }

    public void heartbeat(String router) {
        tx.sql()
                .execute(
                        "INSERT INTO routers (id, seen_at) VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET seen_at = excluded.seen_at",
                        router,
                        tx.now());
    }

    /** Whether a request may still be on its way to it, or unanswered. */
    public boolean inUse(DeploymentName name) {
        return tx.sql()
                .select(
                        "SELECT count(*) > 0 FROM route_claims WHERE deployment = ? AND holder NOT IN (SELECT id FROM routers WHERE seen_at < ?)",
                        name,
                        tx.now().minus(ROUTER_TERM))
                .mapTo(boolean.class)
                .one();
    }

    /** Forgets the routers that died without a word. */
    public void expire() {
        tx.sql()
                .select("SELECT id FROM routers WHERE seen_at < ?", tx.now().minus(Duration.ofDays(1)))
                .mapTo(String.class)
                .list()
                .forEach(this::dropAll);
    }
}
