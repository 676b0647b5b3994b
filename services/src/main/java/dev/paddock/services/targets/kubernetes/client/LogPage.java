package dev.paddock.services.targets.kubernetes.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.paddock.model.text.TerminalText;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The next lines of a container's log.
 *
 * @param continuous false if the log no longer holds what was read before, after a restart or a rotation
 * @param more whether the page is full
 * @param refused whether the node failed to give the log, so that nothing is known of what follows
 */
public record LogPage(List<LogPage.Line> lines, LogPosition next, boolean continuous, boolean more, boolean refused) {
    LogPage(List<LogPage.Line> lines, LogPosition next, boolean continuous, boolean more) {
        this(lines, next, continuous, more, false);
    }

    static final int MAX_LINES = 2000;
    static final int MAX_LINE_BYTES = 16_384;

    private static final int MAX_PAGE_CHARACTERS = 256_000;

    public record Line(Instant time, String text) {}

    static LogPage none(LogPosition position, boolean refused) {
        return new LogPage(List.of(), position, false, false, refused);
    }

    /**
     * @param log timestamped lines from {@code from.second()} on
     * @param ended whether the container has ended, so that an unfinished last line is all there will be
     */
    static LogPage read(InputStream log, LogPosition from, boolean ended) throws IOException {
        var in = new BufferedInputStream(log);
        Instant last = Instant.parse(from.last());
        var seen = new ArrayList<Instant>();
        var fresh = new ArrayList<Line>();
        boolean continuous = from.lines() == 0;
        boolean more = false;
        int characters = 0;
        for (Line line = next(in, ended); line != null; line = next(in, ended)) {
            seen.add(line.time());
            if (seen.size() == from.lines() && line.time().equals(last)) {
                continuous = true;
                fresh.clear();
                characters = 0;
            } else if (continuous || line.time().isAfter(last)) {
                fresh.add(line);
                characters += line.text().length();
                if (seen.size() >= from.lines() && (fresh.size() >= MAX_LINES || characters >= MAX_PAGE_CHARACTERS)) {
                    more = true;
                    break;
                }
            }
        }
        if (fresh.isEmpty()) {
            return new LogPage(List.of(), from, continuous, false);
        }
        Instant end = seen.getLast();
        // A second earlier, so that a line stamped just before this one but written after it is still served.
        long second = Math.max(from.second(), end.getEpochSecond() - 1);
        int count = (int)
                seen.stream().filter(time -> time.getEpochSecond() >= second).count();
        return new LogPage(fresh, new LogPosition(second, count, end.toString()), continuous, more);
    }

    /** Skips what has no timestamp, which is the node's own remark that it has no such log. */
    private static @Nullable Line next(InputStream in, boolean ended) throws IOException {
        var bytes = new ByteArrayOutputStream();
        for (int b = in.read(); b >= 0 || (ended && bytes.size() > 0); b = in.read()) {
            if (b >= 0 && b != '\n') {
                if (bytes.size() < MAX_LINE_BYTES) {
                    bytes.write(b);
                }
                continue;
            }
            String[] parts = bytes.toString(UTF_8).split(" ", 2);
            Optional<Instant> time = Times.parse(parts[0]);
            if (time.isPresent()) {
                return new Line(time.get(), parts.length > 1 ? TerminalText.lastState(parts[1]) : "");
            }
            bytes.reset();
        }
        return null;
    }
}
