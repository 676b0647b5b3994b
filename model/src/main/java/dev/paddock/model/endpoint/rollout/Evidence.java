package dev.paddock.model.endpoint.rollout;

import dev.paddock.model.load.compare.Estimate;
import dev.paddock.model.text.Units;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is known of a rollout's candidate, and in a sentence what follows from it. */
public record Evidence(String summary, List<Check> checks) {
    /** The store and scripts depend on these names. */
    public enum Criterion {
        ERRORS,
        LATENCY,
        SAFETY,
        PREFERENCE;

        public String title() {
            return name().charAt(0) + Units.word(this).substring(1);
        }

        /** A change in it. */
        public String format(double change) {
            return (change < 0 ? "−" : "+")
                    + (this == PREFERENCE ? Math.round(Math.abs(change)) + " Elo" : Units.percent(Math.abs(change)));
        }
    }

    /** The store and scripts depend on these names. */
    public enum Verdict {
        NOT_WORSE,
        WORSE,
        UNDECIDED,
        NOT_JUDGED;

        public String words() {
            return Units.word(this).replace('_', ' ');
        }
    }

    /**
     * @param change the candidate against the members; null where there is nothing to go by
     * @param margin the change beyond which it is worse, which is negative where less is worse
     * @param detail what it rests on, or what is missing
     */
    public record Check(
            Criterion criterion, Verdict verdict, @Nullable Estimate change, double margin, String detail) {
        public static final List<String> COLUMNS =
                List.of("Criterion", "Verdict", "Change", "Interval", "Margin", "Basis");

        /** For people, under {@link #COLUMNS}. */
        public List<String> cells() {
            return List.of(
                    criterion.title(),
                    verdict.words(),
                    change == null ? Units.MISSING : criterion.format(change.value()),
                    change == null || change.low() == null || change.high() == null
                            ? Units.MISSING
                            : criterion.format(change.low()) + " to " + criterion.format(change.high()),
                    criterion.format(margin),
                    detail);
        }

        /** Whether its best guess is beyond the margin. */
        boolean looksWorse() {
            return change != null && change.value() / margin > 1;
        }

        @Override
        public String toString() {
            List<String> cells = cells();
            return criterion.title() + " " + verdict.words()
                    + (change == null
                            ? ""
                            : ", " + cells.get(2) + (change.low() == null ? "" : " (" + cells.get(3) + ")"))
                    + ": " + detail;
        }
    }

    public List<Check> with(Verdict verdict) {
        return checks.stream().filter(check -> check.verdict == verdict).toList();
    }

    /** For the history. */
    public String inFull() {
        return Stream.concat(
                        Stream.of(summary),
                        checks.stream()
                                .filter(check -> check.verdict != Verdict.NOT_JUDGED)
                                .map(Check::toString))
                .collect(Collectors.joining(" "));
    }
}
