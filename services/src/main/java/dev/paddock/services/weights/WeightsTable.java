package dev.paddock.services.weights;

import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.weights.Weights;
import dev.paddock.model.weights.WeightsPlan;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.io.Json;
import dev.paddock.services.submission.SubmissionTable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Records of prepared weights, and the submissions that refer to them. */
public final class WeightsTable {
    private final Transaction tx;

    public WeightsTable(Transaction tx) {
        this.tx = tx;
    }

    /** Makes a submission refer to the plan's weights. False, with nothing changed, while they are being deleted. */
    public boolean refer(Submission submission, WeightsPlan plan) {
        String id = plan.idOn(submission.target());
        // The newest plan wins: the same files may since have moved to another folder.
        int rows = tx.sql.execute(
                """
                INSERT INTO weights VALUES (?, ?, ?, ?, ?, FALSE)
                ON CONFLICT (id) DO UPDATE SET source = excluded.source, plan = excluded.plan WHERE NOT weights.deleting""",
                id,
                submission.target(),
                plan.source(),
                Json.write(plan),
                submission.id().jobName(submission.spec()));
        if (rows > 0) {
            tx.submissions().set(submission.id(), "weights_id", id);
        }
        return rows > 0;
    }

    public Optional<Weights> of(SubmissionId submission) {
        return tx.sql
                .select(
                        "SELECT w.* FROM weights w JOIN submissions s ON s.weights_id = w.id WHERE s.id = ?",
                        submission.toString())
                .map((row, _) -> new Weights(
                        row.getString("id"),
                        Json.read(row.getString("plan"), WeightsPlan.class),
                        row.getString("job_name")))
                .findOne();
    }

    /** The name of each record's job, by the record's id. */
    public Map<String, String> jobNames() {
        return tx.sql
                .select("SELECT id, job_name FROM weights")
                .map((row, _) -> Map.entry(row.getString(1), row.getString(2)))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    public boolean anyFrom(String target, String source) {
        return tx.sql
                        .select("SELECT count(*) FROM weights WHERE target = ? AND source = ?", target, source)
                        .mapTo(int.class)
                        .one()
                > 0;
    }

    /** The other submissions that refer to the same weights. */
    public List<Submission> sharers(SubmissionId submission) {
        return tx.sql
                .select(
                        "SELECT * FROM submissions WHERE weights_id = (SELECT weights_id FROM submissions WHERE id = ?) AND id <> ? ORDER BY created_at",
                        submission.toString(),
                        submission.toString())
                .map((row, _) -> SubmissionTable.read(row))
                .list();
    }

    /** From now on no submission can come to refer to them. */
    public void markDeleting(Weights weights) {
        tx.sql.execute("UPDATE weights SET deleting = TRUE WHERE id = ?", weights.id());
    }

    /** Drops a submission's reference, and with the last reference the record. */
    public void release(SubmissionId submission, Weights weights) {
        tx.submissions().set(submission, "weights_id", null);
        tx.sql.execute(
                "DELETE FROM weights WHERE id = ? AND NOT EXISTS (SELECT 1 FROM submissions WHERE weights_id = weights.id)",
                weights.id());
    }
}
