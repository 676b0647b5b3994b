package dev.paddock.model.run;

import dev.paddock.model.text.Units;

/** How far a stage has come. */
public record Progress(long done, long total, Unit unit) {
    public enum Unit {
        BYTES,
        ITEMS
    }

    public double fraction() {
        return total == 0 ? 0 : Math.min(1, (double) done / total);
    }

    public String describe() {
        return unit == Unit.BYTES ? Units.bytes(done) + " / " + Units.bytes(total) : done + "/" + total;
    }
}
