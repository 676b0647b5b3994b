package dev.paddock.services.logs;

import dev.paddock.model.logs.LogFilter;
import dev.paddock.model.logs.LogLine;
import dev.paddock.model.logs.LogMatch;
import dev.paddock.model.logs.LogOutline;
import dev.paddock.model.monitoring.TimeRange;
import dev.paddock.model.subject.Subject;
import dev.paddock.services.db.Store;
import dev.paddock.services.io.Pause;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads logs. */
public final class Logs {

    private static final int LOG_PAGE = 5000;

    private final Store store;

    public Logs(Store store) {
        this.store = store;
    }

    public long logLength(Subject id) {
        return store.read(tx -> new LogTable(tx).length(id));
    }

    /**
     * Hands over every line that follows line {@code after}, holding only a page of them in memory at a time.
     *
     * @return the number of the last line, to go on from
     */
    public long readLog(Subject id, long after, Consumer<LogLine> reader) {
        for (long position = after; ; ) {
            Pause.checkCancelled();
            List<LogLine> lines = logPage(id, position, LOG_PAGE);
            lines.forEach(reader);
            position = lines.isEmpty() ? position : lines.getLast().sequence();
            if (lines.size() < LOG_PAGE) {
                return position;
            }
        }
    }

    /** Up to {@code limit} of the lines that follow line {@code after}. */
    public List<LogLine> logPage(Subject id, long after, int limit) {
        var lines = new ArrayList<LogLine>();
        store.read(tx -> {
            long first = Math.max(after + 1, new LogTable(tx).beginning(id));
            return new LogTable(tx).scan(id, first, first + limit - 1, lines::add);
        });
        return lines;
    }

    /** Reads nothing yet. */
    public LogIndex log(Subject id, LogFilter filter) {
        return new LogIndex(store, id, filter);
    }

    public LogOutline logOutline(Subject id) {
        return store.read(tx -> new LogTable(tx).outline(id));
    }

    /** The number of the last line before a time. */
    public long lastBefore(Subject id, Instant time) {
        return store.read(tx -> new LogTable(tx).firstAt(id, time)) - 1;
    }

    /**
     * Searches the logs of all submissions. The newest match comes first.
     *
     * @param target null for every target
     */
    public List<LogMatch> search(LogFilter filter, TimeRange range, @Nullable String target, int limit) {
        return store.read(tx -> new LogTable(tx).search(filter, range, target, limit));
    }
}
