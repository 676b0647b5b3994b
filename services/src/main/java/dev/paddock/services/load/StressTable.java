package dev.paddock.services.load;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.load.Conditions;
import dev.paddock.model.load.LoadPlan;
import dev.paddock.model.load.RoundHeading;
import dev.paddock.model.load.Sample;
import dev.paddock.model.load.StressRound;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.subject.Topic;
import dev.paddock.services.db.Columns;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.submission.SubmissionTable;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jspecify.annotations.Nullable;

/** Every stress round with its raw samples. Figures are always computed from the samples. */
public record StressTable(Transaction tx) {
    private record RoundRow(
            String submissionId,
            int round,
            int planned,
            int concurrency,
            @Nullable String conditions,
            int sent,
            boolean ended) {
        StressRound with(List<Sample> samples) {
            return new StressRound(
                    round,
                    planned,
                    concurrency,
                    samples,
                    null,
                    StoredConditions.COLUMN.readNullable(conditions, "round " + round + " of " + submissionId));
        }
    }

    private record SampleRow(
            int request,
            Instant startedAt,
            double latencyS,
            Sample.Outcome outcome,
            @Nullable Integer httpStatus,
            @Nullable String error,
            @Nullable Integer promptTokens,
            @Nullable Integer completionTokens,
            @Nullable Double firstTokenS,
            @Nullable Double firstAnswerS,
            @Nullable Double interTokenS,
            @Nullable Double lagS) {
        Sample sample() {
            return new Sample(
                    request,
                    startedAt,
                    latencyS,
                    outcome,
                    httpStatus,
                    error,
                    promptTokens,
                    completionTokens,
                    new Sample.Timings(firstTokenS, firstAnswerS, interTokenS, lagS).orNull());
        }
    }

    /** @return the new round's number */
    public int begin(SubmissionId id, LoadPlan plan) {
        tx.lock(id);
        int round = tx.sql()
                .select("SELECT count(*) + 1 FROM stress_rounds WHERE submission_id = ?", id)
                .mapTo(int.class)
                .one();
        tx.sql()
                .execute(
                        "INSERT INTO stress_rounds (submission_id, round, planned, concurrency, conditions, sent, grew_at, ended) VALUES (?, ?, ?, ?, ?, 0, ?, FALSE)",
                        id,
                        round,
                        plan.planned(),
                        plan.concurrency(),
                        StoredConditions.COLUMN.write(Conditions.before(plan), tx.secrets()),
                        tx.now());
        tx.changed(Topic.STRESS_ROUNDS, id);
        return round;
    }

    public void add(SubmissionId id, int round, List<Sample> samples) {
        try (PreparedBatch batch = tx.sql()
                .prepareBatch(
                        "INSERT INTO stress_samples (submission_id, round, request, started_at, latency_s, outcome, http_status, error, prompt_tokens, completion_tokens, first_token_s, inter_token_s, lag_s, first_answer_s) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")) {
            for (Sample sample : samples) {
                Sample.Timings timings = sample.knownTimings();
                batch.add(
                        id,
                        round,
                        sample.request(),
                        sample.startedAt(),
                        sample.latencySeconds(),
                        sample.outcome(),
                        sample.httpStatus(),
                        sample.error() == null ? null : tx.secrets().redact(sample.error()),
                        sample.promptTokens(),
                        sample.completionTokens(),
                        timings.firstTokenSeconds(),
                        timings.interTokenSeconds(),
                        timings.lagSeconds(),
                        timings.firstAnswerSeconds());
            }
            batch.execute();
        }
        tx.sql()
                .execute(
                        "UPDATE stress_rounds SET sent = sent + ?, grew_at = ? WHERE submission_id = ? AND round = ?",
                        samples.size(),
                        tx.now(),
                        id,
                        round);
        tx.changed(Topic.STRESS_ROUNDS, id);
    }

    /** Also makes a complete round's median the one that tables show and sort by, unless failures or load would skew it. */
    public void finish(SubmissionId id, StressRound round) {
        Conditions conditions = requireNonNull(round.conditions());
        tx.sql()
                .execute(
                        "UPDATE stress_rounds SET planned = ?, conditions = ?, ended = TRUE WHERE submission_id = ? AND round = ?",
                        round.planned(),
                        StoredConditions.COLUMN.write(conditions, tx.secrets()),
                        id,
                        round.number());
        tx.changed(Topic.STRESS_ROUNDS, id);
        if (round.complete() && round.failed() == 0 && conditions.plan().likeTheCheck()) {
            round.summary().ifPresent(summary -> new SubmissionTable(tx).setP50(id, summary.percentile(50)));
        }
    }

    /** Whether any round has had a reply since then. */
    boolean sentSince(SubmissionId id, Instant since) {
        return tx.sql()
                        .select("SELECT count(*) FROM stress_rounds WHERE submission_id = ? AND grew_at > ?", id, since)
                        .mapTo(int.class)
                        .one()
                > 0;
    }

    /** Those that have any round, oldest first. */
    public List<SubmissionId> submissions() {
        return tx.sql()
                .select(
                        "SELECT id FROM submissions WHERE id IN (SELECT submission_id FROM stress_rounds UNION SELECT submission_id FROM reported_rounds) ORDER BY created_at, version")
                .mapTo(SubmissionId.class)
                .list();
    }

    public List<RoundHeading> headings(SubmissionId id) {
        return reported(id)
                .map(rounds -> rounds.stream().map(RoundHeading::of).toList())
                .orElseGet(() -> tx.sql()
                        .select("SELECT * FROM stress_rounds WHERE submission_id = ? ORDER BY round", id)
                        .mapTo(RoundRow.class)
                        .map(row -> new RoundHeading(
                                row.round(),
                                row.sent(),
                                row.sent() == row.planned(),
                                row.ended(),
                                row.with(List.of()).load()))
                        .list());
    }

    public List<StressRound> of(SubmissionId id) {
        return reported(id)
                .orElseGet(() -> headings(id).stream()
                        .map(heading -> get(id, heading.number()))
                        .toList());
    }

    /** @throws BadInputException if there is no such round */
    public StressRound get(SubmissionId id, int number) {
        return reported(id)
                .flatMap(rounds -> rounds.stream()
                        .filter(round -> round.number() == number)
                        .findFirst())
                .or(() -> tx.sql()
                        .select("SELECT * FROM stress_rounds WHERE submission_id = ? AND round = ?", id, number)
                        .mapTo(RoundRow.class)
                        .findOne()
                        .map(row -> row.with(samples(id, number))))
                .orElseThrow(() ->
                        new BadInputException(id + " has no round " + number + ". See `paddock show " + id + "`."));
    }

    /** The rounds that pages print, in place of any that an earlier import left. */
    public void replaceReported(Map<SubmissionId, List<StressRound>> printed) {
        Columns.inBatches(printed.keySet())
                .forEach(some -> tx.sql()
                        .createUpdate("DELETE FROM reported_rounds WHERE submission_id IN (<ids>)")
                        .bindList("ids", some)
                        .execute());
        PreparedBatch rows = tx.sql().prepareBatch("INSERT INTO reported_rounds (submission_id, rounds) VALUES (?, ?)");
        printed.forEach((id, rounds) -> {
            if (!rounds.isEmpty()) {
                rows.add(id, StoredStressRound.COLUMN.write(rounds));
            }
            tx.changed(Topic.STRESS_ROUNDS, id);
        });
        rows.execute();
    }

    private Optional<List<StressRound>> reported(SubmissionId id) {
        return tx.sql()
                .select("SELECT rounds FROM reported_rounds WHERE submission_id = ?", id)
                .mapTo(String.class)
                .findOne()
                .map(json -> StoredStressRound.COLUMN.read(json, id));
    }

    private List<Sample> samples(SubmissionId id, int round) {
        return tx.sql()
                .select(
                        "SELECT * FROM stress_samples WHERE submission_id = ? AND round = ? ORDER BY request",
                        id,
                        round)
                .mapTo(SampleRow.class)
                .map(SampleRow::sample)
                .list();
    }
}
