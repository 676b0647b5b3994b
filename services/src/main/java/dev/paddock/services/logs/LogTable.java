package dev.paddock.services.logs;

import dev.paddock.model.engine.Run;
import dev.paddock.model.logs.LogLine;
import dev.paddock.model.logs.LogOutline;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.text.Units;
import dev.paddock.services.db.Columns;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.io.Json;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Logs, in chunks under one sequence per submission, whose only gap is a beginning that has expired. */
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

    public LogTable(Transaction tx) {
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
                "INSERT INTO log_chunks VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULL)",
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

    /** The number of the first line that has not expired. */
    public long beginning(SubmissionId id) {
        return tx.sql
                .select(
                        "SELECT * FROM log_chunks WHERE submission_id = ? ORDER BY last_sequence LIMIT 1",
                        id.toString())
                .map((row, _) -> lines(row).getFirst().sequence())
                .findOne()
                .orElse(1L);
    }

    /**
     * Hands over the lines from {@code first} to {@code last}, holding one chunk at a time.
     *
     * @return how many there were
     */
    public long scan(SubmissionId id, long first, long last, Consumer<LogLine> reader) {
        return scan(id, first, last, "", reader);
    }

    /** The same, passing over chunks that lack {@code clue} in any letter case without taking them apart. */
    public long scan(SubmissionId id, long first, long last, String clue, Consumer<LogLine> reader) {
        long count = 0;
        try (var chunks = tx.sql
                .select("""
        SELECT * FROM log_chunks WHERE submission_id = ? AND last_sequence BETWEEN ? AND coalesce(
          (SELECT min(last_sequence) FROM log_chunks WHERE submission_id = ? AND last_sequence >= ?), ?)
        ORDER BY last_sequence""", id.toString(), first, id.toString(), last, last)
                .map((row, _) -> mayHold(row, clue) ? lines(row) : List.<LogLine>of())
                .iterator()) {
            while (chunks.hasNext()) {
                for (LogLine line : chunks.next()) {
                    if (line.sequence() >= first && line.sequence() <= last) {
                        reader.accept(line);
                        count++;
                    }
                }
            }
        }
        return count;
    }

    public LogOutline outline(SubmissionId id) {
        return new LogOutline(
                tx.sql
                        .select("""
                    SELECT stage, 1 + (SELECT coalesce(max(last_sequence), 0) FROM log_chunks WHERE submission_id = ? AND last_sequence < opening) AS line
                    FROM (SELECT stage, min(last_sequence) AS opening FROM log_chunks WHERE submission_id = ? AND stage IS NOT NULL GROUP BY run_id, stage) starts
                    ORDER BY opening""", id.toString(), id.toString())
                        .map((row, _) -> new LogOutline.Start(row.getString("stage"), row.getLong("line")))
                        .list(),
                tx.sql
                        .select(
                                "SELECT DISTINCT source FROM log_chunks WHERE submission_id = ? ORDER BY source",
                                id.toString())
                        .mapTo(String.class)
                        .list());
    }

    /** The last line of a run's last error, which is where it says why it failed. */
    public Optional<Long> lastError(Run run) {
        return tx.sql
                .select(
                        "SELECT last_sequence FROM log_chunks WHERE submission_id = ? AND run_id = ? AND level = 'error' ORDER BY last_sequence DESC LIMIT 1",
                        run.submission().toString(),
                        run.id())
                .mapTo(Long.class)
                .findOne();
    }

    /** The last lines of the job or server that now has this name. */
    public List<String> tail(SubmissionId id, String source, int count) {
        return tx.sql
                .select("""
                SELECT chunk.* FROM log_cursors JOIN log_chunks chunk USING (submission_id, source)
                WHERE submission_id = ? AND source = ? AND last_sequence > began_after
                ORDER BY last_sequence DESC LIMIT ?""", id.toString(), source, count)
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

    /** A page's lines are always read, because they are shown in another form than they are stored in. */
    private static boolean mayHold(ResultSet row, String clue) throws SQLException {
        return clue.isEmpty()
                || row.getObject("written_at") == null
                || (row.getString("source") + row.getString("stage"))
                        .toLowerCase(Locale.ROOT)
                        .contains(clue)
                || row.getString("lines").toLowerCase(Locale.ROOT).contains(clue);
    }

    private static List<LogLine> lines(ResultSet row) throws SQLException {
        String[] texts = Json.read(row.getString("lines"), String[].class);
        long first = row.getLong("last_sequence") - texts.length + 1;
        Instant time = Columns.optionalTime(row, "written_at");
        var level = Columns.word(row, "level", LogLine.Level.class);
        Long run = Columns.optionalLong(row, "run_id");
        String stage = row.getString("stage");
        String source = row.getString("source");
        String about = row.getString("about");
        return IntStream.range(0, texts.length)
                .mapToObj(i -> new LogLine(first + i, time, level, run, stage, source, texts[i], about))
                .toList();
    }
}
