package dev.paddock.services.load;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.load.Conditions;
import dev.paddock.model.load.LoadPlan;
import dev.paddock.model.load.RoundHeading;
import dev.paddock.model.load.Sample;
import dev.paddock.model.load.StressRound;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.text.Units;
import dev.paddock.services.db.Columns;
import dev.paddock.services.db.Transaction;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.jdbi.v3.core.statement.PreparedBatch;

/** Every stress round with its raw samples. Figures are always computed from the samples. */
public final class StressTable {
    private final Transaction tx;

    public StressTable(Transaction tx) {
        this.tx = tx;
    }

    /** @return the new round's number */
    public int begin(SubmissionId id, LoadPlan plan) {
        int round = tx.sql
                .select("SELECT count(*) + 1 FROM stress_rounds WHERE submission_id = ?", id.toString())
                .mapTo(int.class)
                .one();
        tx.sql.execute(
                "INSERT INTO stress_rounds VALUES (?, ?, ?, ?, ?, 0, ?, FALSE)",
                id.toString(),
                round,
                plan.planned(),
                plan.concurrency(),
                tx.redactedJson(Conditions.before(plan)),
                tx.millis());
        tx.touch(id);
        return round;
    }

    public void add(SubmissionId id, int round, List<Sample> samples) {
        try (PreparedBatch batch =
                tx.sql.prepareBatch("INSERT INTO stress_samples VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")) {
            for (Sample sample : samples) {
                Sample.Timings timings = sample.knownTimings();
                batch.bind(0, id.toString())
                        .bind(1, round)
                        .bind(2, sample.request())
                        .bind(3, Columns.millis(sample.startedAt()))
                        .bind(4, sample.latencySeconds())
                        .bind(5, Units.word(sample.outcome()))
                        .bind(6, sample.httpStatus())
                        .bind(7, sample.error() == null ? null : tx.secrets.redact(sample.error()))
                        .bind(8, sample.promptTokens())
                        .bind(9, sample.completionTokens())
                        .bind(10, timings.firstTokenSeconds())
                        .bind(11, timings.interTokenSeconds())
                        .bind(12, timings.lagSeconds())
                        .bind(13, timings.firstAnswerSeconds())
                        .add();
            }
            batch.execute();
        }
        tx.sql.execute(
                "UPDATE stress_rounds SET sent = sent + ?, grew_at = ? WHERE submission_id = ? AND round = ?",
                samples.size(),
                tx.millis(),
                id.toString(),
                round);
        tx.touch(id);
    }

    /** Also makes a complete round's median the one that tables show and sort by, unless failures or load would skew it. */
    public void finish(SubmissionId id, StressRound round) {
        Conditions conditions = requireNonNull(round.conditions());
        tx.sql.execute(
                "UPDATE stress_rounds SET planned = ?, conditions = ?, ended = TRUE WHERE submission_id = ? AND round = ?",
                round.planned(),
                tx.redactedJson(conditions),
                id.toString(),
                round.number());
        tx.touch(id);
        if (round.complete() && round.failed() == 0 && conditions.plan().likeTheCheck()) {
            round.summary().ifPresent(summary -> tx.submissions().set(id, "p50_s", summary.percentile(50)));
        }
    }

    /** Whether any round has had a reply since then. */
    public boolean sentSince(SubmissionId id, Instant since) {
        return tx.sql
                        .select(
                                "SELECT count(*) FROM stress_rounds WHERE submission_id = ? AND grew_at > ?",
                                id.toString(),
                                since.toEpochMilli())
                        .mapTo(int.class)
                        .one()
                > 0;
    }

    /** Those that have any round, oldest first. */
    public List<SubmissionId> submissions() {
        return tx.sql
                .select(
                        "SELECT id FROM submissions WHERE id IN (SELECT submission_id FROM stress_rounds UNION SELECT submission_id FROM pages WHERE rounds <> '[]') ORDER BY created_at, version")
                .map((row, _) -> SubmissionId.parse(row.getString("id")))
                .list();
    }

    public List<RoundHeading> headings(SubmissionId id) {
        return tx.pages()
                .rounds(id)
                .map(rounds -> rounds.stream().map(RoundHeading::of).toList())
                .orElseGet(() -> tx.sql
                        .select("SELECT * FROM stress_rounds WHERE submission_id = ? ORDER BY round", id.toString())
                        .map((row, _) -> new RoundHeading(
                                row.getInt("round"),
                                row.getInt("sent"),
                                row.getInt("sent") == row.getInt("planned"),
                                row.getBoolean("ended"),
                                round(row, List.of()).load()))
                        .list());
    }

    public List<StressRound> of(SubmissionId id) {
        return tx.pages()
                .rounds(id)
                .orElseGet(() -> headings(id).stream()
                        .map(heading -> get(id, heading.number()))
                        .toList());
    }

    /** @throws BadInputException if there is no such round */
    public StressRound get(SubmissionId id, int number) {
        return tx.pages()
                .rounds(id)
                .flatMap(rounds -> rounds.stream()
                        .filter(round -> round.number() == number)
                        .findFirst())
                .or(() -> tx.sql
                        .select(
                                "SELECT * FROM stress_rounds WHERE submission_id = ? AND round = ?",
                                id.toString(),
                                number)
                        .map((row, _) -> round(row, samples(id, number)))
                        .findOne())
                .orElseThrow(() ->
                        new BadInputException(id + " has no round " + number + ". See `paddock show " + id + "`."));
    }

    private static StressRound round(ResultSet row, List<Sample> samples) throws SQLException {
        return new StressRound(
                row.getInt("round"),
                row.getInt("planned"),
                row.getInt("concurrency"),
                samples,
                null,
                Columns.optionalJson(row, "conditions", Conditions.class));
    }

    private List<Sample> samples(SubmissionId id, int round) {
        return tx.sql
                .select(
                        "SELECT * FROM stress_samples WHERE submission_id = ? AND round = ? ORDER BY request",
                        id.toString(),
                        round)
                .map((row, _) -> new Sample(
                        row.getInt("request"),
                        Columns.time(row, "started_at"),
                        row.getDouble("latency_s"),
                        Columns.word(row, "outcome", Sample.Outcome.class),
                        Columns.optionalInt(row, "http_status"),
                        row.getString("error"),
                        Columns.optionalInt(row, "prompt_tokens"),
                        Columns.optionalInt(row, "completion_tokens"),
                        new Sample.Timings(
                                        Columns.optionalDouble(row, "first_token_s"),
                                        Columns.optionalDouble(row, "first_answer_s"),
                                        Columns.optionalDouble(row, "inter_token_s"),
                                        Columns.optionalDouble(row, "lag_s"))
                                .orNull()))
                .list();
    }
}
