package dev.paddock.services.logs;

import dev.paddock.model.engine.Run;
import dev.paddock.model.logs.LogFilter;
import dev.paddock.model.logs.LogLine;
import dev.paddock.model.logs.LogMatch;
import dev.paddock.model.logs.LogOutline;
import dev.paddock.model.monitoring.TimeRange;
import dev.paddock.model.subject.Subject;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.subject.Topic;
import dev.paddock.services.db.Columns;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.io.Json;
import dev.paddock.services.io.Pause;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jspecify.annotations.Nullable;

/** Logs, in chunks under one sequence per subject, whose only gap is a beginning that has expired. */
public record LogTable(Transaction tx) {
    private static final int CHUNK_CHARS = 128_000;

    /** PostgreSQL's driver would otherwise hold every chunk of the range in memory. */
    private static final int SEARCH_FETCH_SIZE = 100;

    /** Where lines come from. */
    public record Origin(
            Subject subject, @Nullable Long run, @Nullable String stage, String source) {
        public Origin withSource(String source) {
            return new Origin(subject, run, stage, source);
        }
    }

    /** Stores one chunk. Callers bound its size, because the subject's other writers wait for it. */
    public void append(Origin origin, LogLine.Level level, List<String> lines) {
        append(origin, tx.now(), level, lines);
    }

    public void append(Origin origin, Instant time, LogLine.Level level, List<String> lines) {
        if (lines.isEmpty()) {
            return;
        }
        tx.lock(origin.subject());
        tx.sql()
                .execute(
                        "INSERT INTO log_chunks (subject, last_sequence, written_at, level, run_id, stage, source, lines, about) VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULL)",
                        origin.subject().key(),
                        length(origin.subject()) + lines.size(),
                        time,
                        level,
                        origin.run(),
                        origin.stage(),
                        origin.source(),
                        Json.write(lines.stream().map(tx.secrets()::redact).toList()));
        tx.changed(Topic.LOG, origin.subject());
    }

    /** Whole logs that were written elsewhere and have no times, for subjects that the caller has locked and that have none. */
    public void insertAll(Map<? extends Subject, List<LogLine>> logs) {
        PreparedBatch chunks = tx.sql()
                .prepareBatch(
                        "INSERT INTO log_chunks (subject, last_sequence, level, run_id, stage, source, lines, about) VALUES (?, ?, ?, ?, ?, ?, ?, ?)");
        logs.forEach((subject, lines) -> {
            for (int from = 0, to = 0; from < lines.size(); from = to) {
                LogLine first = lines.get(from);
                for (int chars = 0; to < lines.size() && chars < CHUNK_CHARS && alike(first, lines.get(to)); to++) {
                    chars += lines.get(to).text().length();
                }
                chunks.add(
                        subject.key(),
                        to,
                        first.level(),
                        first.run(),
                        first.stage(),
                        first.source(),
                        Json.write(lines.subList(from, to).stream()
                                .map(LogLine::text)
                                .toList()),
                        first.about());
            }
            tx.changed(Topic.LOG, subject);
        });
        chunks.execute();
    }

    public void removeAll(List<? extends Subject> subjects) {
        Columns.inBatches(subjects.stream().map(Subject::key).toList())
                .forEach(some -> tx.sql()
                        .createUpdate("DELETE FROM log_chunks WHERE subject IN (<keys>)")
                        .bindList("keys", some)
                        .execute());
    }

    public long length(Subject subject) {
        return tx.sql()
                .select("SELECT coalesce(max(last_sequence), 0) FROM log_chunks WHERE subject = ?", subject.key())
                .mapTo(long.class)
                .one();
    }

    /** The number of the first line that has not expired. */
    public long beginning(Subject subject) {
        return tx.sql()
                .select("SELECT * FROM log_chunks WHERE subject = ? ORDER BY last_sequence LIMIT 1", subject.key())
                .mapTo(Chunk.class)
                .map(chunk -> chunk.split().getFirst().sequence())
                .findOne()
                .orElse(1L);
    }

    /**
     * Hands over the lines from {@code first} to {@code last}, holding one chunk at a time.
     *
     * @return how many there were
     */
    public long scan(Subject subject, long first, long last, Consumer<LogLine> reader) {
        return scan(subject, first, last, "", reader);
    }

    /** The same, passing over chunks that lack {@code clue} in any letter case without taking them apart. */
    public long scan(Subject subject, long first, long last, String clue, Consumer<LogLine> reader) {
        long count = 0;
        try (var chunks = tx.sql()
                .select("""
        SELECT * FROM log_chunks WHERE subject = ? AND last_sequence BETWEEN ? AND coalesce(
          (SELECT min(last_sequence) FROM log_chunks WHERE subject = ? AND last_sequence >= ?), ?)
        ORDER BY last_sequence""", subject.key(), first, subject.key(), last, last)
                .mapTo(Chunk.class)
                .map(chunk -> chunk.mayHold(clue) ? chunk.split() : List.<LogLine>of())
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

    /** The number of the first line from a time on, or of the line after the last. */
    public long firstAt(Subject subject, Instant time) {
        return 1
                + tx.sql()
                        .select(
                                "SELECT last_sequence FROM log_chunks WHERE subject = ? AND written_at < ? ORDER BY last_sequence DESC LIMIT 1",
                                subject.key(),
                                time)
                        .mapTo(long.class)
                        .findOne()
                        .orElse(0L);
    }

    /**
     * The newest matching lines of all submissions. An imported page's lines have no time, and are not among them.
     *
     * @param target null for every target
     */
    List<LogMatch> search(LogFilter filter, TimeRange range, @Nullable String target, int limit) {
        Predicate<LogLine> wanted = filter.matcher();
        String clue = filter.clue();

        return tx.sql()
                .select(
                        "SELECT * FROM log_chunks WHERE written_at BETWEEN ? AND ? AND subject NOT LIKE '%/%'"
                                + (target == null
                                        ? ""
                                        : " AND subject IN (SELECT id FROM submissions WHERE target = ?)")
                                + " ORDER BY written_at DESC, last_sequence DESC",
                        Stream.concat(Stream.of(range.from(), range.to()), Stream.ofNullable(target))
                                .toArray())
                .setFetchSize(SEARCH_FETCH_SIZE)
                .map(row -> {
                    Pause.checkCancelled();
                    Chunk chunk = row.getRow(Chunk.class);
                    SubmissionId id = row.getColumn("subject", SubmissionId.class);
                    return chunk.mayHold(clue)
                            ? chunk.split().reversed().stream()
                                    .filter(wanted)
                                    .map(line -> new LogMatch(id, line))
                                    .toList()
                            : List.<LogMatch>of();
                })
                .withStream(found -> found.flatMap(List::stream).limit(limit).toList());
    }

    public LogOutline outline(Subject subject) {
        return new LogOutline(
                tx.sql()
                        .select("""
                    SELECT stage, 1 + (SELECT coalesce(max(last_sequence), 0) FROM log_chunks WHERE subject = ? AND last_sequence < opening) AS line
                    FROM (SELECT stage, min(last_sequence) AS opening FROM log_chunks WHERE subject = ? AND stage IS NOT NULL GROUP BY run_id, stage) starts
                    ORDER BY opening""", subject.key(), subject.key())
                        .mapTo(LogOutline.Start.class)
                        .list(),
                tx.sql()
                        .select(
                                "SELECT DISTINCT source FROM log_chunks WHERE subject = ? ORDER BY source",
                                subject.key())
                        .mapTo(String.class)
                        .list());
    }

    /** The last line of a run's last error, which is where it says why it failed. */
    public Optional<Long> lastError(Run run) {
        return tx.sql()
                .select(
                        "SELECT last_sequence FROM log_chunks WHERE subject = ? AND run_id = ? AND level = 'error' ORDER BY last_sequence DESC LIMIT 1",
                        run.subject().key(),
                        run.id())
                .mapTo(Long.class)
                .findOne();
    }

    /** The last lines of the job or server that now has this name. */
    public List<String> tail(Subject subject, String source, int count) {
        return tx.sql()
                .select("""
                SELECT chunk.* FROM log_cursors JOIN log_chunks chunk USING (subject, source)
                WHERE subject = ? AND source = ? AND last_sequence > began_after
                ORDER BY last_sequence DESC LIMIT ?""", subject.key(), source, count)
                .mapTo(Chunk.class)
                .map(chunk -> chunk.split().reversed())
                .withStream(chunks -> chunks.flatMap(List::stream)
                        .map(LogLine::text)
                        .limit(count)
                        .toList())
                .reversed();
    }

    /** How far a job's or server's output has been stored; empty text at its beginning. */
    public String cursor(Origin origin) {
        tx.lock(origin.subject());
        return tx.sql()
                .select(
                        "SELECT position FROM log_cursors WHERE subject = ? AND source = ?",
                        origin.subject().key(),
                        origin.source())
                .mapTo(String.class)
                .findOne()
                .orElse("");
    }

    public void setCursor(Origin origin, String position) {
        tx.sql()
                .execute(
                        "INSERT INTO log_cursors (subject, source, position, began_after) VALUES (?, ?, ?, 0) ON CONFLICT (subject, source) DO UPDATE SET position = excluded.position",
                        origin.subject().key(),
                        origin.source(),
                        position);
    }

    /** Notes that a job or server is gone, so that its last words are not taken for its successor's. */
    public void endOf(Origin origin) {
        tx.sql()
                .execute(
                        "UPDATE log_cursors SET began_after = ? WHERE subject = ? AND source = ?",
                        length(origin.subject()),
                        origin.subject().key(),
                        origin.source());
    }

    private record Chunk(
            long lastSequence,
            @Nullable Instant writtenAt,
            LogLine.Level level,
            @Nullable Long runId,
            @Nullable String stage,
            String source,
            String lines,
            @Nullable String about) {
        /** A page's lines are always read, because they are shown in another form than they are stored in. */
        boolean mayHold(String clue) {
            return clue.isEmpty()
                    || writtenAt == null
                    || (source + stage).toLowerCase(Locale.ROOT).contains(clue)
                    || lines.toLowerCase(Locale.ROOT).contains(clue);
        }

        List<LogLine> split() {
            String[] texts = Json.read(lines, String[].class);
            long first = lastSequence - texts.length + 1;
            return IntStream.range(0, texts.length)
                    .mapToObj(i -> new LogLine(first + i, writtenAt, level, runId, stage, source, texts[i], about))
                    .toList();
        }
    }

    private static boolean alike(LogLine a, LogLine b) {
        return a.level() == b.level()
                && a.source().equals(b.source())
                && Objects.equals(a.run(), b.run())
                && Objects.equals(a.stage(), b.stage())
                && Objects.equals(a.about(), b.about());
    }
}
