package dev.paddock.views.logs;

import dev.paddock.model.text.Units;
import dev.paddock.services.logs.LogIndex;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.Tasks;
import java.util.function.Supplier;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import org.jspecify.annotations.Nullable;

/** How many of a log's lines there are, match and are hidden. A long log is counted from its end, a part at a time. */
final class LogSummaryViewModel {
    /** Counted between two updates. */
    private static final int BLOCKS_PER_COUNT = 32;

    private final ReadOnlyStringWrapper text = new ReadOnlyStringWrapper("");
    private final ReadOnlyStringWrapper hiddenMatches = new ReadOnlyStringWrapper("");
    private final Live<LogIndex.Counts> counting;
    private final Live<Long> countingHidden;
    private boolean narrowed;
    private @Nullable Supplier<LogIndex> withHidden;

    LogSummaryViewModel(Tasks tasks) {
        counting = new Live<>(tasks, this::accept);
        countingHidden = new Live<>(
                tasks,
                count -> hiddenMatches.set(
                        count == 0
                                ? ""
                                : "Only hidden lines match: " + Units.count(count, "line")
                                        + " of noise or of other submissions."));
    }

    /**
     * @param log null for none
     * @param narrowed whether a search or a filter has made it
     * @param withHidden the same search over the lines that are hidden too; null if there are none
     */
    void count(@Nullable LogIndex log, boolean narrowed, @Nullable Supplier<LogIndex> withHidden) {
        this.narrowed = narrowed;
        this.withHidden = withHidden;
        text.set("");
        hiddenMatches.set("");
        countingHidden.show(null);
        counting.show(log == null ? null : () -> log.counts(BLOCKS_PER_COUNT));
    }

    void refresh() {
        counting.refresh();
    }

    ReadOnlyStringProperty text() {
        return text.getReadOnlyProperty();
    }

    /** Empty unless a search finds nothing but lines that are hidden. */
    ReadOnlyStringProperty hiddenMatches() {
        return hiddenMatches.getReadOnlyProperty();
    }

    private void accept(LogIndex.Counts counts) {
        String lines = narrowed ? Units.count(counts.matches(), "matching line") : Units.count(counts.lines(), "line");
        if (counts.read() != counts.lines()) {
            text.set(narrowed ? lines + " in the last " + 100 * counts.read() / counts.lines() + "%…" : lines);
            counting.refresh();
            return;
        }
        text.set(counts.hidden() == 0 ? lines : lines + ", " + Units.number(counts.hidden()) + " hidden");
        Supplier<LogIndex> all = withHidden;
        if (counts.matches() == 0 && narrowed && all != null) {
            countingHidden.show(() -> all.get().counts(Integer.MAX_VALUE).matches());
        }
    }
}
