package dev.paddock.model.logs;

import java.util.BitSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a filter makes of some consecutive lines of a log, in a few bits a line. Positions count from its first line. */
public final class LogBlock {
    public final BitSet shown = new BitSet();
    public final BitSet matches = new BitSet();
    public final BitSet errors = new BitSet();

    /** Those that the next line stands for. */
    public final BitSet folded = new BitSet();

    public final BitSet hidden = new BitSet();

    private LogBlock() {}

    /** How many lines beyond each of its ends a block depends on. */
    public static int margin(LogFilter filter) {
        return filter.context() + 1;
    }

    /** @param lines hands over the lines of the block and its margins in order, but for any that the filter's clue rules out */
    public static LogBlock of(
            long first, int size, LogFilter filter, Predicate<LogLine> matcher, Consumer<Consumer<LogLine>> lines) {
        var block = new LogBlock();
        var reader = new Consumer<LogLine>() {
            private @Nullable LogLine before;
            private boolean beforeMatched;
            private long last;

            @Override
            public void accept(LogLine line) {
                long at = line.sequence() - first;
                boolean matched = matcher.test(line);
                if (matched) {
                    block.shown.set(
                            Math.clamp(at - filter.context(), 0, size), Math.clamp(at + filter.context() + 1, 0, size));
                }
                if (at > 0
                        && at <= size
                        && before != null
                        && last == at - 1
                        && !filter.everything()
                        && matched == beforeMatched
                        && line.replaces(before)) {
                    block.folded.set((int) at - 1);
                }
                if (at >= 0 && at < size) {
                    block.matches.set((int) at, matched);
                    block.errors.set((int) at, line.level() == LogLine.Level.ERROR);
                    block.hidden.set((int) at, filter.hides(line));
                }
                before = line;
                beforeMatched = matched;
                last = at;
            }
        };
        lines.accept(reader);
        block.shown.clear(Math.clamp(reader.last + 1, 0, size), size);
        block.shown.andNot(block.folded);
        block.shown.andNot(block.hidden);
        block.errors.and(block.shown);
        return block;
    }
}
