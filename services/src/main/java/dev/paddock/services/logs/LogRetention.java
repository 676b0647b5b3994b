package dev.paddock.services.logs;

import dev.paddock.model.logs.LogLine;
import dev.paddock.model.subject.Subject;
import dev.paddock.model.subject.Topic;
import dev.paddock.model.text.Units;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.db.WorkspaceTable;
import dev.paddock.services.io.Json;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How long logs are kept. It is in the store, since one person's settings must not delete a team's logs. */
public record LogRetention(Transaction tx) {
    private static final String DAYS = "log_retention_days";

    /** Bounds one write. */
    private static final int CHUNKS_AT_ONCE = 2000;

    /** Empty for ever. */
    public Optional<Integer> days() {
        return new WorkspaceTable(tx).preference(DAYS).map(Integer::valueOf);
    }

    public void setDays(@Nullable Integer days) {
        new WorkspaceTable(tx).setPreference(DAYS, days == null ? null : days.toString());
    }

    /** Those that may have expired lines. A page's lines have no time, and a run may still need its own. */
    public List<Subject> due() {
        return days().map(days ->
                        tx.sql().select("""
        SELECT DISTINCT subject FROM log_chunks WHERE written_at < ?
        AND subject NOT IN (SELECT subject FROM runs WHERE finished_at IS NULL)""", cutoff(days)).mapTo(Subject.class).list())
                .orElse(List.of());
    }

    /**
     * Puts one line that says so in the place of the oldest expired lines. The others keep their numbers.
     *
     * @return whether there may be more
     */
    public boolean trim(Subject subject) {
        record Chunk(long end, long writtenAt) {}
        tx.lock(subject);
        long cutoff = days().map(this::cutoff).orElse(0L);
        List<Chunk> expired = tx
                .sql()
                .select(
                        "SELECT last_sequence, written_at FROM log_chunks WHERE subject = ? ORDER BY last_sequence LIMIT ?",
                        subject.key(),
                        CHUNKS_AT_ONCE)
                .map((row, _) -> new Chunk(row.getLong(1), row.getLong(2)))
                .list()
                .stream()
                .takeWhile(chunk -> chunk.writtenAt() < cutoff)
                .toList();
        // A line with no time is the note of an earlier trimming.
        if (expired.stream().allMatch(chunk -> chunk.writtenAt() == 0)) {
            return false;
        }
        long end = expired.getLast().end();
        tx.sql().execute("DELETE FROM log_chunks WHERE subject = ? AND last_sequence <= ?", subject.key(), end);
        tx.sql()
                .execute(
                        "INSERT INTO log_chunks (subject, last_sequence, written_at, level, run_id, stage, source, lines, about) VALUES (?, ?, NULL, 'warn', NULL, NULL, ?, ?, NULL)",
                        subject.key(),
                        end,
                        LogLine.ENGINE,
                        Json.write(List.of("The log's retention has removed the first " + Units.count(end, "line"))));
        tx.changed(Topic.LOG, subject);
        return expired.size() == CHUNKS_AT_ONCE;
    }

    private long cutoff(int days) {
        return tx.now().minus(Duration.ofDays(days)).toEpochMilli();
    }
}
