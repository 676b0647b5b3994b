package dev.paddock.views.logs;

import dev.paddock.model.logs.LogRow;
import dev.paddock.services.logs.LogIndex;
import java.util.ArrayList;
import java.util.List;

/**
 * The rows on screen.
 *
 * @param atEnd whether the last of them is the last that the filter shows
 * @param length of the whole log
 */
record Viewport(List<LogRow> rows, boolean atStart, boolean atEnd, long length) {
    static final Viewport EMPTY = new Viewport(List.of(), true, true, 0);

    /** Beyond the last line of any log. */
    static final long END = Long.MAX_VALUE / 2;

    /** A screen of {@code size} rows that begins {@code offset} rows from line {@code anchor}, or as near to that as the log allows. */
    static Viewport read(LogIndex log, long anchor, int offset, int size) {
        long length = log.length();
        List<Long> passed = offset == 0
                ? List.of()
                : offset > 0 ? log.shown(anchor, 1, offset + 1) : log.shown(anchor - 1, -1, -offset);
        long top = passed.isEmpty() ? anchor : passed.getLast();
        var lines = new ArrayList<>(log.shown(top, 1, size + 1));
        boolean atEnd = lines.size() <= size;
        if (!atEnd) {
            lines.removeLast();
        }
        int missing = size - lines.size();
        List<Long> above = log.shown(Math.min(top - 1, length), -1, missing + 1);
        above.stream().limit(missing).forEach(lines::addFirst);
        return new Viewport(log.rows(lines), above.size() <= missing, atEnd, length);
    }

    long top() {
        return rows.isEmpty() ? 1 : rows.getFirst().sequence();
    }

    long bottom() {
        return rows.isEmpty() ? length : rows.getLast().sequence();
    }

    /** Where the scroll bar stands, from 0 to 1. */
    double position() {
        return atStart ? 0 : atEnd ? 1 : (top() - 1.0) / length;
    }
}
