package dev.paddock.model.load.compare;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.rating.Rating;
import dev.paddock.model.text.Units;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one side differs from the baseline in one measure.
 *
 * @param change null unless both have a figure, on one scale
 */
public record Change(
        String side,
        Measure measure,
        @Nullable Double before,
        @Nullable Double after,
        @Nullable Estimate change,
        Verdict verdict) {
    public static final List<String> COLUMNS =
            List.of("Measure", "Baseline", "This", "Change", "95% interval", "Verdict");

    public enum Verdict {
        BETTER("better"),
        WORSE("worse"),
        UNCLEAR("no clear change"),
        TOO_FEW("too few samples to tell"),
        NO_INTERVAL("reported with no interval"),
        NOT_COMPARABLE("not comparable"),
        MISSING("not measured");

        private final String words;

        Verdict(String words) {
            this.words = words;
        }

        public String words() {
            return words;
        }
    }

    static Change between(Side baseline, Side side, Measure measure) {
        Estimate before = measure.of(baseline).orElse(null);
        Estimate after = measure.of(side).orElse(null);
        if (before == null || after == null) {
            return new Change(
                    side.name(),
                    measure,
                    before == null ? null : before.value(),
                    after == null ? null : after.value(),
                    null,
                    Verdict.MISSING);
        }
        if (measure == Measure.RATING
                && !onOneScale(
                        requireNonNull(baseline.state().rating()),
                        requireNonNull(side.state().rating()))) {
            return new Change(side.name(), measure, before.value(), after.value(), null, Verdict.NOT_COMPARABLE);
        }
        Estimate change = after.minus(before);
        Verdict verdict;
        if (measure.ofRound()
                && !requireNonNull(baseline.round())
                        .load()
                        .equals(requireNonNull(side.round()).load())) {
            verdict = Verdict.NOT_COMPARABLE;
        } else if (change.low() == null || change.high() == null) {
            boolean reported = !measure.ofRound()
                    && (baseline.state().submission().imported()
                            || side.state().submission().imported());
            verdict = reported ? Verdict.NO_INTERVAL : Verdict.TOO_FEW;
        } else if (change.low() <= 0 && change.high() >= 0) {
            verdict = Verdict.UNCLEAR;
        } else {
            verdict = (change.value() < 0) == measure.lowerIsBetter() ? Verdict.BETTER : Verdict.WORSE;
        }
        return new Change(side.name(), measure, before.value(), after.value(), change, verdict);
    }

    /** For people, under {@link #COLUMNS}. */
    public List<String> cells() {
        return List.of(
                measure.title(),
                before == null ? Units.MISSING : measure.format(before),
                after == null ? Units.MISSING : measure.format(after),
                change == null ? Units.MISSING : signed(change.value()),
                change == null || change.low() == null || change.high() == null
                        ? Units.MISSING
                        : signed(change.low()) + " to " + signed(change.high()),
                verdict.words);
    }

    public String describeBaseline() {
        return cells().get(1);
    }

    /** The side's figure, its change with the interval, and the verdict. */
    public String describeSide() {
        List<String> cells = cells();
        return (after == null ? "" : cells.get(2) + " · ")
                + (change == null ? "" : cells.get(3) + (change.low() == null ? "" : " (" + cells.get(4) + ")") + " · ")
                + verdict.words;
    }

    private String signed(double value) {
        String size = measure.format(Math.abs(value));
        return (value < 0 && !size.equals(measure.format(0)) ? "−" : "+") + size;
    }

    private static boolean onOneScale(Rating one, Rating other) {
        return one.group() == other.group()
                && (one.caveat() == Rating.Caveat.REPORTED) == (other.caveat() == Rating.Caveat.REPORTED);
    }
}
