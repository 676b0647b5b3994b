package dev.paddock.services.overview;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.overview.Overview;
import dev.paddock.model.overview.StageDurations;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.submission.SubmissionSearch;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What only the overview asks. Each answer is bounded, however long the workspace's past. */
record OverviewQueries(Transaction tx) {
    private static final int PAST_RUNS = 300;

    /** From the latest deployments that succeeded. */
    StageDurations durations() {
        record Row(long id, String target, @Nullable String quantization, long parameters, String name, long took) {}
        Map<Long, List<Row>> runs = tx.sql()
                .select("""
                        SELECT r.*, name, s.finished_at - started_at AS took
                        FROM (SELECT runs.id, submissions.target, %s AS quantization, coalesce(num_parameters, 0) AS parameters
                              FROM runs JOIN submissions ON submissions.id = subject
                              WHERE purpose = 'deploy' AND state = 'done' ORDER BY runs.id DESC LIMIT ?) r
                        JOIN stages s ON run_id = r.id""".formatted(SubmissionSearch.QUANTIZATION), PAST_RUNS)
                .mapTo(Row.class)
                .collect(Collectors.groupingBy(Row::id));
        return new StageDurations(runs.values().stream()
                .map(stages -> new StageDurations.Past(
                        stages.getFirst().target(),
                        requireNonNullElse(stages.getFirst().quantization(), ""),
                        stages.getFirst().parameters(),
                        stages.stream().collect(Collectors.toMap(Row::name, stage -> Duration.ofMillis(stage.took())))))
                .toList());
    }

    /** The largest moves of serving models' ratings from people's votes: since that time, or else since their first. */
    List<Overview.RatingChange> ratingChanges(Instant since, int limit) {
        return tx.sql()
                .select("""
        SELECT name AS id, target, elo, moved AS change FROM (
          SELECT name, target, elo, elo - coalesce(
            (SELECT elo FROM rating_history WHERE pool = r.pool AND name = r.name AND rated_at <= ? ORDER BY step DESC LIMIT 1),
            (SELECT elo FROM rating_history WHERE pool = r.pool AND name = r.name ORDER BY step LIMIT 1)) AS moved
          FROM submissions JOIN ratings r ON pool = 'people' AND name = id WHERE status = 'deployed' AND target_kind <> 'imported') changes
        WHERE abs(moved) >= 1 ORDER BY abs(moved) DESC, name LIMIT ?""", since, limit)
                .mapTo(Overview.RatingChange.class)
                .list();
    }
}
