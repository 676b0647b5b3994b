package dev.paddock.services.store;

import dev.paddock.model.latency.Sample;
import dev.paddock.model.latency.StressPlan;
import dev.paddock.model.latency.StressRound;
import dev.paddock.model.submission.SubmissionId;
import dev.paddock.model.text.Units;
import java.util.List;

/** Every stress round with its raw samples. Figures are always computed from the samples. */
public final class StressTable {
    private final Transaction tx;

    StressTable(Transaction tx) {
        this.tx = tx;
    }

    /** @return the new round's number */
    public int begin(SubmissionId id, StressPlan plan) {
        int round = tx.sql
                .select("SELECT count(*) + 1 FROM stress_rounds WHERE submission_id = ?", id.toString())
                .mapTo(int.class)
                .one();
        tx.sql.execute(
                "INSERT INTO stress_rounds VALUES (?, ?, ?, ?)",
                id.toString(),
                round,
                plan.requests(),
                plan.concurrency());
        tx.touch(id);
        return round;
    }

    public void add(SubmissionId id, int round, List<Sample> samples) {
        for (Sample sample : samples) {
            tx.sql.execute(
                    "INSERT INTO stress_samples VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    id.toString(),
                    round,
                    sample.request(),
                    Columns.millis(sample.startedAt()),
                    sample.latencySeconds(),
                    Units.word(sample.outcome()),
                    sample.httpStatus(),
                    sample.error() == null ? null : tx.secrets.redact(sample.error()),
                    sample.promptTokens(),
                    sample.completionTokens());
        }
        tx.touch(id);
    }

    /** Makes a complete round's median the one that tables show and sort by, unless failures or load would skew it. */
    public void finish(SubmissionId id, StressRound round) {
        round.summary()
                .filter(_ -> round.failed() == 0 && round.concurrency() == 1)
                .ifPresent(summary -> tx.submissions().set(id, "p50_s", summary.percentile(50)));
    }

    /** Those that have any round, oldest first. */
    public List<SubmissionId> submissions() {
        return tx.sql
                .select(
                        "SELECT id FROM submissions WHERE id IN (SELECT submission_id FROM stress_rounds UNION SELECT submission_id FROM pages WHERE rounds <> '[]') ORDER BY created_at, version")
                .map((row, _) -> SubmissionId.parse(row.getString("id")))
                .list();
    }

    public List<StressRound> of(SubmissionId id) {
        return tx.pages().rounds(id).orElseGet(() -> measured(id));
    }

    private List<StressRound> measured(SubmissionId id) {
        return tx.sql
                .select("SELECT * FROM stress_rounds WHERE submission_id = ? ORDER BY round", id.toString())
                .map((row, _) -> new StressRound(
                        row.getInt("round"),
                        row.getInt("planned"),
                        row.getInt("concurrency"),
                        samples(id, row.getInt("round"))))
                .list();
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
                        Columns.optionalInt(row, "completion_tokens")))
                .list();
    }
}
