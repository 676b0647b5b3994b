package dev.paddock.services.overview;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.overview.Overview;
import dev.paddock.model.overview.StageDurations;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.io.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What only the overview asks. Each answer is bounded, however long the workspace's past. */
public final class OverviewQueries {
    private static final int PAST_RUNS = 300;

    private final Transaction tx;

    public OverviewQueries(Transaction tx) {
        this.tx = tx;
    }

    /** From the latest deployments that succeeded. */
    public StageDurations durations() {
        var runs = new HashMap<Long, StageDurations.Past>();
        tx.sql
                .select("""
        SELECT r.id, target, spec, num_parameters, name, s.finished_at - started_at AS took
        FROM (SELECT id, submission_id FROM runs WHERE takes_compute AND state = 'done' ORDER BY id DESC LIMIT ?) r
        JOIN submissions m ON m.id = r.submission_id JOIN stages s ON run_id = r.id""", PAST_RUNS)
                .map((row, _) -> {
                    long id = row.getLong("id");
                    if (!runs.containsKey(id)) {
                        runs.put(
                                id,
                                new StageDurations.Past(
                                        row.getString("target"),
                                        Json.read(row.getString("spec"), Spec.class)
                                                .quantization(),
                                        row.getLong("num_parameters"),
                                        new HashMap<>()));
                    }
                    requireNonNull(runs.get(id))
                            .stages()
                            .put(row.getString("name"), Duration.ofMillis(row.getLong("took")));
                    return id;
                })
                .list();
        return new StageDurations(List.copyOf(runs.values()));
    }

    /** The newest failed submissions that no later version has followed. */
    public List<SubmissionState> failures(int limit) {
        return tx.search().states(tx.sql.select("""
        SELECT * FROM submissions s WHERE status = 'failed' AND target <> 'imported'
        AND NOT EXISTS (SELECT 1 FROM submissions WHERE stem = s.stem AND version > s.version)
        ORDER BY created_at DESC LIMIT ?""", limit));
    }

    /** By target. */
    public Map<String, Integer> gpusHeld() {
        return tx.sql
                .select("SELECT target, sum(gpus) FROM gpu_claims GROUP BY target")
                .map((row, _) -> Map.entry(row.getString(1), row.getInt(2)))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** The largest moves of serving models' ratings from people's votes: since that time, or else since their first. */
    public List<Overview.RatingChange> ratingChanges(Instant since, int limit) {
        return tx.sql
                .select("""
        SELECT * FROM (
          SELECT name, elo, elo - coalesce(
            (SELECT elo FROM rating_history WHERE pool = r.pool AND name = r.name AND rated_at <= ? ORDER BY step DESC LIMIT 1),
            (SELECT elo FROM rating_history WHERE pool = r.pool AND name = r.name ORDER BY step LIMIT 1)) AS moved
          FROM submissions JOIN ratings r ON pool = 'people' AND name = id WHERE status = 'deployed' AND target <> 'imported') changes
        WHERE abs(moved) >= 1 ORDER BY abs(moved) DESC, name LIMIT ?""", since.toEpochMilli(), limit)
                .map((row, _) -> new Overview.RatingChange(
                        SubmissionId.parse(row.getString("name")), row.getDouble("elo"), row.getDouble("moved")))
                .list();
    }
}
