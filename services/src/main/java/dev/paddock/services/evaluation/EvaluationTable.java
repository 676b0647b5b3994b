package dev.paddock.services.evaluation;

import dev.paddock.model.engine.RunKind;
import dev.paddock.model.evaluation.Evaluation;
import dev.paddock.model.evaluation.Evaluator;
import dev.paddock.model.evaluation.Role;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.subject.Topic;
import dev.paddock.model.text.Digests;
import dev.paddock.model.text.Units;
import dev.paddock.services.conversation.ConversationTable;
import dev.paddock.services.db.Transaction;
import java.util.Optional;

/** The progress of each submission's follow-ups. */
public record EvaluationTable(Transaction tx) {

    public Optional<Evaluation> find(SubmissionId id, RunKind kind) {
        return tx.sql()
                .select("SELECT * FROM evaluations WHERE submission_id = ? AND kind = ?", id, kind)
                .mapTo(Evaluation.class)
                .findOne();
    }

    /** Everything that replies and their labels depend on. Samples made under another basis are not continued. */
    String basis(Evaluator judge) {
        return Digests.sha256(String.join(
                "\n",
                judge.basis(),
                new EvaluatorTable(tx).find(Role.REWARD).map(Evaluator::basis).orElse(""),
                new ConversationTable(tx).fileName().orElse("") + new ConversationTable(tx).size()));
    }

    /** Takes the place of any earlier one, with these counts to start from. */
    public void begin(SubmissionId id, RunKind kind, Evaluator judge, int planned, int sound, int flagged) {
        tx.lock(id);
        tx.sql().execute("DELETE FROM evaluations WHERE submission_id = ? AND kind = ?", id, kind);
        tx.sql()
                .execute(
                        "INSERT INTO evaluations (submission_id, kind, judge, basis, planned, sound, flagged, unclear, failing_since) VALUES (?, ?, ?, ?, ?, ?, ?, 0, NULL)",
                        id,
                        kind,
                        judge.describe(),
                        basis(judge),
                        planned,
                        sound,
                        flagged);
        tx.changed(Topic.STATE, id);
    }

    public void add(SubmissionId id, RunKind kind, Evaluation.Count count) {
        String column = Units.word(count);
        tx.sql()
                .execute(
                        "UPDATE evaluations SET " + column + " = " + column
                                + " + 1, failing_since = NULL WHERE submission_id = ? AND kind = ?",
                        id,
                        kind);
        tx.changed(Topic.STATE, id);
    }

    void markFailing(SubmissionId id, RunKind kind) {
        tx.sql()
                .execute(
                        "UPDATE evaluations SET failing_since = coalesce(failing_since, ?) WHERE submission_id = ? AND kind = ?",
                        tx.now(),
                        id,
                        kind);
    }
}
