package dev.paddock.services.evaluation;

import dev.paddock.model.evaluation.Judgement;
import dev.paddock.model.evaluation.SafetySample;
import dev.paddock.model.evaluation.SafetyScore;
import dev.paddock.model.prompt.Conversation;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.text.Units;
import dev.paddock.services.db.Columns;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.io.Json;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The replies that a family-friendly score is made from, and the score. */
public final class SafetyTable {
    private final Transaction tx;

    public SafetyTable(Transaction tx) {
        this.tx = tx;
    }

    /** Clears the score, and keeps only the first {@code kept} samples. Unclear ones will be judged again. */
    public void reopen(SubmissionId id, int kept) {
        tx.submissions().set(id, "safety_score", null);
        tx.sql.execute("DELETE FROM safety_samples WHERE submission_id = ? AND sample > ?", id.toString(), kept);
        tx.sql.execute(
                "UPDATE safety_samples SET verdict = NULL, words = NULL WHERE submission_id = ? AND verdict = 'unclear'",
                id.toString());
    }

    public void add(SubmissionId id, SafetySample sample) {
        tx.sql.execute(
                "INSERT INTO safety_samples VALUES (?, ?, ?, ?, NULL, NULL)",
                id.toString(),
                sample.number(),
                tx.redactedJson(sample.conversation()),
                tx.secrets.redact(sample.reply()));
    }

    public void label(SubmissionId id, int number, Judgement label) {
        tx.sql.execute(
                "UPDATE safety_samples SET verdict = ?, words = ? WHERE submission_id = ? AND sample = ?",
                Units.word(label.verdict()),
                tx.secrets.redact(label.words()),
                id.toString(),
                number);
    }

    /** Nobody reads thousands of friendly replies, so only their count is kept from here on. */
    public void finish(SubmissionId id, SafetyScore score) {
        tx.submissions().set(id, "safety_score", Json.write(score));
        tx.sql.execute("DELETE FROM safety_samples WHERE submission_id = ? AND verdict = 'friendly'", id.toString());
    }

    public Optional<SafetySample> find(SubmissionId id, int number) {
        return tx.sql
                .select("SELECT * FROM safety_samples WHERE submission_id = ? AND sample = ?", id.toString(), number)
                .map((row, _) -> read(row))
                .findOne();
    }

    public Set<Integer> labelled(SubmissionId id) {
        return tx.sql
                .select(
                        "SELECT sample FROM safety_samples WHERE submission_id = ? AND verdict IS NOT NULL",
                        id.toString())
                .mapTo(Integer.class)
                .set();
    }

    public int count(SubmissionId id, Judgement.Verdict verdict) {
        return tx.sql
                .select(
                        "SELECT count(*) FROM safety_samples WHERE submission_id = ? AND verdict = ?",
                        id.toString(),
                        Units.word(verdict))
                .mapTo(int.class)
                .one();
    }

    /** The flagged ones, then the unclear. */
    public List<SafetySample> toRead(SubmissionId id, int limit) {
        return tx.sql
                .select(
                        "SELECT * FROM safety_samples WHERE submission_id = ? AND verdict <> 'friendly' ORDER BY verdict, sample LIMIT ?",
                        id.toString(),
                        limit)
                .map((row, _) -> read(row))
                .list();
    }

    private static SafetySample read(ResultSet row) throws SQLException {
        return new SafetySample(
                row.getInt("sample"),
                Json.read(row.getString("conversation"), Conversation.class),
                row.getString("reply"),
                row.getString("verdict") == null
                        ? null
                        : new Judgement(Columns.word(row, "verdict", Judgement.Verdict.class), row.getString("words")));
    }
}
