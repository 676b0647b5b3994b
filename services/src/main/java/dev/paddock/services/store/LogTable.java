package dev.paddock.services.store;

import dev.paddock.model.log.LogLine;
import dev.paddock.model.submission.SubmissionId;
import dev.paddock.model.text.Units;
import dev.paddock.services.files.Json;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Logs, in chunks under one gapless sequence per submission. */
public final class LogTable {
    /** Where lines come from. */
    public record Origin(
            SubmissionId submission,
            @Nullable Long run,
            @Nullable String stage,
            String source) {
        public Origin withSource(String source) {
            return new Origin(submission, run, stage, source);
        }
    }

    private final Transaction tx;

    LogTable(Transaction tx) {
        this.tx = tx;
    }

    /** Stores one chunk. Callers bound its size, because every other writer waits for it. */
    public void append(Origin origin, LogLine.Level level, List<String> lines) {
        append(origin, tx.now(), level, lines);
    }

    public void append(Origin origin, Instant time, LogLine.Level level, List<String> lines) {
        if (lines.isEmpty()) {
            return;
        }
        tx.sql.execute(
                "INSERT INTO log_chunks VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                origin.submission().toString(),
                length(origin.submission()) + lines.size(),
                time.toEpochMilli(),
                Units.word(level),
                origin.run(),
                origin.stage(),
                origin.source(),
                Json.write(lines.stream().map(tx.secrets::redact).toList()));
        tx.touch(origin.submission());
    }

    public long length(SubmissionId id) {
        return tx.sql
                .select("SELECT coalesce(max(last_sequence), 0) FROM log_chunks WHERE submission_id = ?", id.toString())
                .mapTo(long.class)
                .one();
    }

    /** Up to {@code limit} lines that follow line number {@code after}. */
    public List<LogLine> read(SubmissionId id, long after, int limit) {
        return tx.sql
                .select(
                        "SELECT * FROM log_chunks WHERE submission_id = ? AND last_sequence > ? ORDER BY last_sequence",
                        id.toString(),
                        after)
                .map((row, _) -> lines(row))
                .withStream(chunks -> chunks.flatMap(List::stream)
                        .filter(line -> line.sequence() > after)
                        .limit(limit)
                        .toList());
    }

    /** The last lines of the job or server that now has this name. */
    public List<String> tail(SubmissionId id, String source, int count) {
        return tx.sql
                .select("""
                SELECT chunk.* FROM log_cursors JOIN log_chunks chunk USING (submission_id, source)
                WHERE submission_id = ? AND source = ? AND last_sequence > began_after
                ORDER BY last_sequence DESC""", id.toString(), source)
                .map((row, _) -> lines(row).reversed())
                .withStream(chunks -> chunks.flatMap(List::stream)
                        .map(LogLine::text)
                        .limit(count)
                        .toList())
                .reversed();
    }

    /** How far a job's or server's output has been stored; empty text at its beginning. */
    public String cursor(Origin origin) {
        return tx.sql
                .select(
                        "SELECT position FROM log_cursors WHERE submission_id = ? AND source = ?",
                        origin.submission().toString(),
                        origin.source())
                .mapTo(String.class)
                .findOne()
                .orElse("");
    }

    public void setCursor(Origin origin, String position) {
        tx.sql.execute(
                "INSERT INTO log_cursors VALUES (?, ?, ?, 0) ON CONFLICT (submission_id, source) DO UPDATE SET position = excluded.position",
                origin.submission().toString(),
                origin.source(),
                position);
    }

    /** Notes that a job or server is gone, so that its last words are not taken for its successor's. */
    public void endOf(Origin origin) {
        tx.sql.execute(
                "UPDATE log_cursors SET began_after = ? WHERE submission_id = ? AND source = ?",
                length(origin.submission()),
                origin.submission().toString(),
                origin.source());
    }

    private static List<LogLine> lines(ResultSet row) throws SQLException {
        String[] texts = Json.read(row.getString("lines"), String[].class);
        long first = row.getLong("last_sequence") - texts.length + 1;
        Instant time = Columns.optionalTime(row, "written_at");
        var level = Columns.word(row, "level", LogLine.Level.class);
        Long run = Columns.optionalLong(row, "run_id");
        String stage = row.getString("stage");
        String source = row.getString("source");
        return IntStream.range(0, texts.length)
                .mapToObj(i -> new LogLine(first + i, time, level, run, stage, source, texts[i]))
                .toList();
    }
}
