package dev.paddock.services.logs;

import dev.paddock.model.logs.LogBlock;
import dev.paddock.model.logs.LogFilter;
import dev.paddock.model.logs.LogLine;
import dev.paddock.model.logs.LogRow;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.subject.Subject;
import dev.paddock.services.db.Store;
import dev.paddock.services.io.Pause;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One log under one filter. It is worked out in blocks, each when it is first needed, so showing the end of a log costs
 * the same at any length, and a whole log takes a few bits a line. Safe to share between threads.
 */
public final class LogIndex {
    static final int BLOCK = 8192;

    /** @param upTo the log's length when it was worked out */
    private record Known(LogBlock block, long upTo) {}

    /** @param read how many of the log's {@code lines} the counts cover */
    public record Counts(long lines, long read, long matches, long hidden) {}

    private final Store store;
    private final Subject subject;
    private final LogFilter filter;
    private final Predicate<LogLine> matcher;
    private final String clue;
    private final Map<Long, Known> blocks = new ConcurrentHashMap<>();

    /** @throws BadInputException if the filter's regular expression cannot be used */
    public LogIndex(Store store, Subject subject, LogFilter filter) {
        this.store = store;
        this.subject = subject;
        this.filter = filter;
        this.matcher = filter.matcher();
        this.clue = filter.clue();
    }

    public long length() {
        return store.read(tx -> new LogTable(tx).length(subject));
    }

    /**
     * The numbers of up to {@code limit} shown lines, from line {@code from} on.
     *
     * @param step 1 to go towards the end, -1 towards the beginning
     */
    public List<Long> shown(long from, int step, int limit) {
        return walk(from, step, limit, block -> block.shown);
    }

    public Optional<Long> error(long from, int step) {
        return walk(from, step, 1, block -> block.errors).stream().findFirst();
    }

    /** @param lines shown ones, in rising order */
    public List<LogRow> rows(List<Long> lines) {
        long length = length();
        var found = new ArrayList<LogLine>();
        for (int from = 0, to = 0; from < lines.size(); from = to) {
            // Lines that lie close together are in one stored chunk, which is read once.
            while (to < lines.size() && lines.get(to) - lines.get(from) < BLOCK / 4) {
                to++;
            }
            Set<Long> wanted = Set.copyOf(lines.subList(from, to));
            scan(lines.get(from), lines.get(to - 1), line -> {
                if (wanted.contains(line.sequence())) {
                    found.add(line);
                }
            });
        }
        return found.stream()
                .map(line -> new LogRow(
                        line,
                        count(line.sequence(), length),
                        !blockOf(line.sequence(), length).matches.get(offset(line.sequence()))))
                .toList();
    }

    /** Every shown row between two lines, a block at a time. */
    public void forEach(long first, long last, Consumer<LogRow> reader) {
        long length = length();
        for (long from = first; from <= Math.min(last, length); from += BLOCK - offset(from)) {
            long start = from - offset(from);
            List<Long> lines = blockOf(from, length).shown.stream()
                    .mapToObj(at -> start + at)
                    .filter(line -> line >= first && line <= last)
                    .toList();
            rows(lines).forEach(reader);
        }
    }

    /** Works out at most {@code budget} more blocks, so that a caller can show how far it has come. */
    public Counts counts(int budget) {
        long length = length();
        long matches = 0;
        long hidden = 0;
        long read = 0;
        int left = budget;
        // From the end, where the view begins.
        for (long line = length; line > 0; line -= offset(line) + 1) {
            if (known(line, length) != null || left-- > 0) {
                LogBlock block = blockOf(line, length);
                matches += block.matches.cardinality();
                hidden += block.hidden.cardinality();
                read += offset(line) + 1;
            }
        }
        return new Counts(length, read, matches, hidden);
    }

    private List<Long> walk(long from, int step, int limit, Function<LogBlock, BitSet> bits) {
        long length = length();
        var found = new ArrayList<Long>();
        long line = step > 0 ? Math.max(1, from) : Math.min(length, from);
        while (line >= 1 && line <= length && found.size() < limit) {
            BitSet set = bits.apply(blockOf(line, length));
            long start = line - offset(line);
            int at = step > 0 ? set.nextSetBit(offset(line)) : set.previousSetBit(offset(line));
            if (at >= 0) {
                found.add(start + at);
            }
            line = at >= 0 ? start + at + step : step > 0 ? start + BLOCK : start - 1;
        }
        return found;
    }

    /** The line itself, and the folded ones just before it. */
    private long count(long line, long length) {
        long before = line - 1;
        while (before >= 1) {
            int unfolded = blockOf(before, length).folded.previousClearBit(offset(before));
            before -= offset(before) - unfolded;
            if (unfolded >= 0) {
                break;
            }
        }
        return line - before;
    }

    private @Nullable LogBlock known(long line, long length) {
        long first = line - offset(line);
        Known known = blocks.get(first);
        return known != null && known.upTo() >= Math.min(length, first + BLOCK + LogBlock.margin(filter))
                ? known.block()
                : null;
    }

    @SuppressWarnings("ThreadPriorityCheck") // Virtual threads are not time-sliced.
    private LogBlock blockOf(long line, long length) {
        LogBlock block = known(line, length);
        if (block == null) {
            Pause.checkCancelled();
            // A search never waits for anything, and would otherwise keep one of the few carrier threads to itself.
            Thread.yield();
            long first = line - offset(line);
            int margin = LogBlock.margin(filter);
            block = LogBlock.of(
                    first,
                    BLOCK,
                    filter,
                    matcher,
                    reader -> scan(first - margin, Math.min(length, first + BLOCK + margin), reader));
            blocks.put(first, new Known(block, length));
        }
        return block;
    }

    private void scan(long first, long last, Consumer<LogLine> reader) {
        Pause.checkCancelled();
        store.read(tx -> new LogTable(tx).scan(subject, first, last, clue, reader));
    }

    private static int offset(long line) {
        return (int) ((line - 1) % BLOCK);
    }
}
