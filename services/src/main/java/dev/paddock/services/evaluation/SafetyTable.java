package dev.paddock.services.evaluation;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.evaluation.Judgement;
import dev.paddock.model.evaluation.SafetySample;
import dev.paddock.model.evaluation.SafetyScore;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.conversation.StoredConversation;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.submission.SubmissionTable;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The replies that a family-friendly score is made from, and the score. */
public record SafetyTable(Transaction tx) {

    /** Clears the score, and keeps only the first {@code kept} samples. Unclear ones will be judged again. */
    void reopen(SubmissionId id, int kept) {
        new SubmissionTable(tx).setSafety(id, null);
        tx.sql().execute("DELETE FROM safety_samples WHERE submission_id = ? AND sample > ?", id, kept);
        tx.sql()
                .execute(
                        "UPDATE safety_samples SET verdict = NULL, words = NULL WHERE submission_id = ? AND verdict = 'unclear'",
                        id);
    }

    public void add(SubmissionId id, SafetySample sample) {
        tx.sql()
                .execute(
                        "INSERT INTO safety_samples (submission_id, sample, conversation, reply, verdict, words) VALUES (?, ?, ?, ?, NULL, NULL)",
                        id,
                        sample.number(),
                        StoredConversation.COLUMN.write(sample.conversation(), tx.secrets()),
                        tx.secrets().redact(sample.reply()));
    }

    public void label(SubmissionId id, int number, Judgement label) {
        tx.sql()
                .execute(
                        "UPDATE safety_samples SET verdict = ?, words = ? WHERE submission_id = ? AND sample = ?",
                        label.verdict(),
                        tx.secrets().redact(label.words()),
                        id,
                        number);
    }

    /** Nobody reads thousands of friendly replies, so only their count is kept from here on. */
    public void finish(SubmissionId id, SafetyScore score) {
        new SubmissionTable(tx).setSafety(id, score);
        tx.sql().execute("DELETE FROM safety_samples WHERE submission_id = ? AND verdict = 'friendly'", id);
    }

    public Optional<SafetySample> find(SubmissionId id, int number) {
        return tx.sql()
                .select("SELECT * FROM safety_samples WHERE submission_id = ? AND sample = ?", id, number)
                .mapTo(Row.class)
                .map(Row::read)
                .findOne();
    }

    public Set<Integer> labelled(SubmissionId id) {
        return tx.sql()
                .select("SELECT sample FROM safety_samples WHERE submission_id = ? AND verdict IS NOT NULL", id)
                .mapTo(Integer.class)
                .set();
    }

    public int count(SubmissionId id, Judgement.Verdict verdict) {
        return tx.sql()
                .select("SELECT count(*) FROM safety_samples WHERE submission_id = ? AND verdict = ?", id, verdict)
                .mapTo(int.class)
                .one();
    }

    /** The flagged ones, then the unclear. */
    List<SafetySample> toRead(SubmissionId id, int limit) {
        return tx.sql()
                .select(
                        "SELECT * FROM safety_samples WHERE submission_id = ? AND verdict <> 'friendly' ORDER BY verdict, sample LIMIT ?",
                        id,
                        limit)
                .mapTo(Row.class)
                .map(Row::read)
                .list();
    }

    private record Row(
            String submissionId,
            int sample,
            String conversation,
            String reply,
            Judgement.@Nullable Verdict verdict,
            @Nullable String words) {
        SafetySample read() {
            return new SafetySample(
                    sample,
                    StoredConversation.COLUMN.read(conversation, "reply " + sample + " of " + submissionId),
                    reply,
                    verdict == null ? null : new Judgement(verdict, requireNonNull(words)));
        }
    }
}
