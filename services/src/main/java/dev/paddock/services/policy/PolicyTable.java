package dev.paddock.services.policy;

import dev.paddock.model.history.HistoryEntry;
import dev.paddock.model.policy.Policy;
import dev.paddock.model.policy.Review;
import dev.paddock.model.rating.Pool;
import dev.paddock.model.rating.Rating;
import dev.paddock.model.subject.Topic;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.rating.RatingTable;
import dev.paddock.services.submission.SubmissionSearch;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Each target's policy, and what the deployment manager goes by. */
public record PolicyTable(Transaction tx) {

    /** In a write, it also keeps others from changing or carrying out this target's policy. */
    public Policy of(String target) {
        lock(target);
        return tx.sql()
                .select("SELECT settings FROM policies WHERE target = ?", target)
                .mapTo(String.class)
                .findOne()
                .map(json -> StoredPolicy.COLUMN.read(json, "the target " + target))
                .orElse(Policy.OFF);
    }

    public void save(String target, Policy policy) {
        remove(target);
        tx.sql()
                .execute(
                        "INSERT INTO policies (target, settings) VALUES (?, ?)",
                        target,
                        StoredPolicy.COLUMN.write(policy));
    }

    /** The target's deployed and inactive submissions. One that cannot be read is never judged. */
    List<Review.Subject> subjects(String target, Pool pool) {
        List<SubmissionState> states = new SubmissionSearch(tx)
                .kept(target).stream()
                        .filter(state -> state.submission().unreadable() == null)
                        .toList();
        Map<String, Rating> ratings = new RatingTable(tx)
                .of(pool, states.stream().map(SubmissionState::id).toList());
        Map<String, Instant> since = tx.sql()
                .select("""
                SELECT s.id, max(happened_at) AS since FROM submissions s JOIN events ON subject = s.id AND type = status
                WHERE s.target = ? AND status IN ('deployed', 'inactive') GROUP BY s.id""", target)
                .map(row -> Map.entry(row.getColumn("id", String.class), row.getColumn("since", Instant.class)))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
        Set<String> byDevelopers = tx.sql()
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
        return tx.sql()
                .select("""
                SELECT count(*) FROM events
                WHERE actor = ? AND happened_at > ? AND target = ? AND type IN ('deactivating', 'tearing_down')""", HistoryEntry.POLICY, tx.now().minus(Review.REMOVAL_WINDOW), target)
                .mapTo(int.class)
                .one();
    }

    public void remove(String target) {
        lock(target);
        tx.sql().execute("DELETE FROM policies WHERE target = ?", target);
        tx.changed(Topic.POLICIES);
    }

    private void lock(String target) {
        tx.lock("policy " + target);
    }
}
