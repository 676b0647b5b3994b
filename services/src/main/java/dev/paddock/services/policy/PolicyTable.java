package dev.paddock.services.policy;

import dev.paddock.model.policy.Policy;
import dev.paddock.model.policy.Review;
import dev.paddock.model.rating.Pool;
import dev.paddock.model.rating.Rating;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.services.db.Columns;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.io.Json;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Each target's policy, and what the deployment manager goes by. */
public final class PolicyTable {
    private final Transaction tx;

    public PolicyTable(Transaction tx) {
        this.tx = tx;
    }

    public Policy of(String target) {
        return tx.sql
                .select("SELECT settings FROM policies WHERE target = ?", target)
                .map((row, _) -> Json.read(row.getString(1), Policy.class))
                .findOne()
                .orElse(Policy.OFF);
    }

    public void save(String target, Policy policy) {
        remove(target);
        tx.sql.execute("INSERT INTO policies VALUES (?, ?)", target, Json.write(policy));
    }

    /** The target's deployed and inactive submissions. */
    public List<Review.Subject> subjects(String target, Pool pool) {
        List<SubmissionState> states = tx.search().kept(target);
        Map<String, Rating> ratings =
                tx.ratings().of(pool, states.stream().map(SubmissionState::id).toList());
        Map<String, Instant> since = tx.sql
                .select("""
                SELECT id, max(happened_at) AS since FROM submissions JOIN history ON submission_id = id AND event = status
                WHERE target = ? AND status IN ('deployed', 'inactive') GROUP BY id""", target)
                .map((row, _) -> Map.entry(row.getString("id"), Columns.time(row, "since")))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
        Set<String> byDevelopers = tx.sql
                .select(
                        "SELECT id FROM submissions WHERE target = ? AND status = 'deployed' AND started_by_developer",
                        target)
                .mapTo(String.class)
                .set();
        return states.stream()
                .map(state -> new Review.Subject(
                        state,
                        ratings.get(state.id().toString()),
                        since.getOrDefault(state.id().toString(), tx.now()),
                        byDevelopers.contains(state.id().toString())))
                .toList();
    }

    /** How many deactivations and teardowns it has begun on the target within {@link Review#REMOVAL_WINDOW}. */
    public int recentRemovals(String target) {
        return tx.sql
                .select("""
                SELECT count(*) FROM history JOIN submissions ON id = submission_id
                WHERE actor = ? AND happened_at > ? AND target = ? AND event IN ('deactivating', 'tearing down')""", Policy.ACTOR, tx.millis() - Review.REMOVAL_WINDOW.toMillis(), target)
                .mapTo(int.class)
                .one();
    }

    public void markUnsafe(SubmissionId id) {
        tx.submissions().set(id, "unsafe", true);
    }

    /** Whether it was removed as unsafe, and no operator has brought it back since. */
    public boolean removedAsUnsafe(SubmissionId id) {
        return tx.sql
                .select("SELECT unsafe FROM submissions WHERE id = ?", id.toString())
                .mapTo(boolean.class)
                .one();
    }

    public void markStarted(SubmissionId id, boolean byDeveloper) {
        tx.submissions().set(id, "started_by_developer", byDeveloper);
        tx.submissions().set(id, "unsafe", false);
    }

    public void remove(String target) {
        tx.sql.execute("DELETE FROM policies WHERE target = ?", target);
        tx.touchWorkspace();
    }
}
