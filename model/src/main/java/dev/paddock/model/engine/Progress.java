package dev.paddock.model.engine;

import dev.paddock.model.text.Units;
import org.jspecify.annotations.Nullable;

/**
 * How far a stage has come.
 *
 * @param step which part of its work the figures count, if it has several
 */
public record Progress(
        long done, long total, Unit unit, @Nullable String step) {
    public Progress(long done, long total, Unit unit) {
        this(done, total, unit, null);
    }

    public enum Unit {
        BYTES,
        ITEMS
    }

    public double fraction() {
        return total == 0 ? 0 : Math.min(1, (double) done / total);
    }

    public String describe() {
        String figures = unit == Unit.BYTES ? Units.bytes(done) + " / " + Units.bytes(total) : done + "/" + total;
        return step == null ? figures : "(" + step + ") " + figures;
    }
}
