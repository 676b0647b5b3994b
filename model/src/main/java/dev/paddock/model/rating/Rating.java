package dev.paddock.model.rating;

import dev.paddock.model.text.Units;
import org.jspecify.annotations.Nullable;

/**
 * One model's place on the Elo scale.
 *
 * @param name a submission's id, or any name from a file
 * @param wins without its ties
 * @param group from 1; models of different groups never met, even through others, and cannot be compared
 */
public record Rating(
        String name,
        double elo,
        double standardError,
        long battles,
        long wins,
        long ties,
        int group,
        @Nullable Caveat caveat) {
    public static final int PROVISIONAL_BELOW = 1000;

    /** Standard errors on each side of a 95% interval. */
    public static final double Z_95 = 1.959963984540054;

    /** Elo points to one unit of natural-log strength. */
    public static final double POINTS = 400 / Math.log(10);

    /** Why it is not the plain fit of battles that Paddock holds. */
    public enum Caveat {
        REPORTED("It is the figure that its page reports, on that platform's scale and with no interval."),
        UNDEFEATED("It has never lost, so it is rated as if it had lost half a battle."),
        WINLESS("It has never won, so it is rated as if it had won half a battle."),
        ONE_SIDED(
                "Its battles with most of the others all went one way, so it is rated as if half a battle had gone the other.");

        private final String explanation;

        Caveat(String explanation) {
            this.explanation = explanation;
        }

        public String word() {
            return Units.word(this).replace('_', '-');
        }

        public String explanation() {
            return explanation;
        }
    }

    /** Null for a reported rating, which has no interval. */
    public @Nullable Double ifFitted(double figure) {
        return caveat == Caveat.REPORTED ? null : figure;
    }

    public double margin() {
        return Z_95 * standardError;
    }

    public double low() {
        return elo - margin();
    }

    public double high() {
        return elo + margin();
    }

    /** The platform's {@code num_wins}, in which a tie is half a win. */
    public double score() {
        return wins + ties / 2.0;
    }

    public double winRatio() {
        return score() / battles;
    }

    public boolean provisional() {
        return battles < PROVISIONAL_BELOW;
    }

    public double chanceAgainst(Rating other) {
        return 1 / (1 + Math.exp((other.elo - elo) / POINTS));
    }

    /** Such as "1315 ± 7". */
    public String describe() {
        return Math.round(elo) + (caveat == Caveat.REPORTED ? "" : " ± " + Math.round(margin()));
    }

    public String interval() {
        return caveat == Caveat.REPORTED ? Units.MISSING : Math.round(low()) + " to " + Math.round(high());
    }

    /** What a reader must know before trusting it; empty if there is nothing. */
    public String note() {
        String apart = group == 1
                ? ""
                : " It never met group 1, even through others, so compare it only within group " + group + ".";
        return ((caveat == null ? "" : caveat.explanation) + apart).strip();
    }
}
