package dev.paddock.services.overview;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.overview.Overview;
import dev.paddock.model.overview.StageDurations;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Submission;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.submission.SubmissionSearch;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What only the overview asks. Each answer is bounded, however long the workspace's past. */
record OverviewQueries(Transaction tx) {
    private static final int PAST_RUNS = 300;

    /** From the latest deployments that succeeded. */
    StageDurations durations() {
        record Row(long id, SubmissionId subject, String name, long took) {}
        Map<Long, List<Row>> runs =
                tx.sql().select("""
            SELECT r.id, subject, name, s.finished_at - started_at AS took
            FROM (SELECT id, subject FROM runs WHERE purpose = 'deploy' AND state = 'done' ORDER BY id DESC LIMIT ?) r
            JOIN stages s ON run_id = r.id""", PAST_RUNS).mapTo(Row.class).collect(Collectors.groupingBy(Row::id));
        Map<SubmissionId, Submission> submissions = new SubmissionSearch(tx)
                .submissions(runs.values().stream()
                        .map(stages -> stages.getFirst().subject())
                        .collect(Collectors.toSet()));
        return new StageDurations(runs.values().stream()
                .map(stages -> {
                    Submission submission =
                            requireNonNull(submissions.get(stages.getFirst().subject()));
                    return new StageDurations.Past(
                            submission.target(),
                            submission.spec().quantization(),
                            submission.facts() == null ? 0 : submission.facts().parameters(),
                            stages.stream()
                                    .collect(Collectors.toMap(Row::name, stage -> Duration.ofMillis(stage.took()))));
                })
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
