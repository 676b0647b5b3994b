package dev.paddock.services.deployment;

import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Submission;
import dev.paddock.services.db.Transaction;
import java.time.Duration;
import java.util.Optional;

/** Who holds GPUs under a target's cap, and who is in line for them. A submission has at most one claim. */
public final class GpuTable {
    /** A submission that has stopped asking, because no engine works on it, must not hold up those behind it. */
    private static final Duration PLACE_KEPT = Duration.ofSeconds(60);

    /** @param ahead how many asked earlier and are still waiting */
    public record Place(int ahead, int held) {}

    private final Transaction tx;

    public GpuTable(Transaction tx) {
        this.tx = tx;
    }

    /** Grants the GPUs in order of asking. Empty if they are granted, and otherwise its place in line. */
    public Optional<Place> claim(Submission submission, int perReplica, int replicas, int cap) {
        int gpus = perReplica * replicas;
        String id = submission.id().toString();
        int mine = held(submission.id());
        tx.sql.execute("""
                INSERT INTO gpu_claims VALUES (?, ?, 0, ?, (SELECT coalesce(max(turn), 0) + 1 FROM gpu_claims), ?)
                ON CONFLICT (submission_id) DO UPDATE SET per_replica = excluded.per_replica, asked_at = excluded.asked_at""", id, submission.target(), perReplica, tx.millis());
        int ahead = tx.sql
                .select("""
                SELECT count(*) FROM gpu_claims WHERE target = ? AND gpus = 0 AND asked_at > ?
                  AND turn < (SELECT turn FROM gpu_claims WHERE submission_id = ?)""", submission.target(), tx.millis() - PLACE_KEPT.toMillis(), id)
                .mapTo(int.class)
                .one();
        int held = heldOn(submission.target());
        if (gpus > mine && (ahead > 0 || held - mine + gpus > cap)) {
            return Optional.of(new Place(ahead, held));
        }
        set(submission.id(), gpus);
        return Optional.empty();
    }

    /** Changes a claim that exists, whatever the cap. */
    public void set(SubmissionId id, int gpus) {
        tx.sql.execute("UPDATE gpu_claims SET gpus = ? WHERE submission_id = ?", gpus, id.toString());
    }

    /** Gives a claim to a submission that has none. */
    public void handOver(SubmissionId from, SubmissionId to) {
        tx.sql.execute(
                "UPDATE gpu_claims SET submission_id = ? WHERE submission_id = ? AND NOT EXISTS (SELECT 1 FROM gpu_claims WHERE submission_id = ?)",
                to.toString(),
                from.toString(),
                to.toString());
    }

    public void release(SubmissionId id) {
        tx.sql.execute("DELETE FROM gpu_claims WHERE submission_id = ?", id.toString());
    }

    public int held(SubmissionId id) {
        return tx.sql
                .select("SELECT coalesce(sum(gpus), 0) FROM gpu_claims WHERE submission_id = ?", id.toString())
                .mapTo(int.class)
                .one();
    }

    public int perReplica(SubmissionId id) {
        return tx.sql
                .select("SELECT coalesce(sum(per_replica), 0) FROM gpu_claims WHERE submission_id = ?", id.toString())
                .mapTo(int.class)
                .one();
    }

    public int heldOn(String target) {
        return tx.sql
                .select("SELECT coalesce(sum(gpus), 0) FROM gpu_claims WHERE target = ?", target)
                .mapTo(int.class)
                .one();
    }
}
