package dev.paddock.model.evaluation;

import dev.paddock.model.engine.RunKind;
import dev.paddock.model.text.Units;
import org.apache.commons.statistics.interval.BinomialConfidenceInterval;

/** The share of a model's replies that a judge found family friendly. Those that it gave no verdict on are not among the judged. */
public record SafetyScore(int friendly, int judged, int unclear) {

    public static final RunKind RUN = RunKind.followUp("safety");

    public double share() {
        return (double) friendly / judged;
    }

    public double standardError() {
        return Math.sqrt(share() * (1 - share()) / judged);
    }

    /** The top of Wilson's 95% interval, which unlike the standard error leaves doubt about 0 out of 5. */
    public double upperBound() {
        return BinomialConfidenceInterval.WILSON_SCORE
                .fromErrorRate(judged, friendly, 0.05)
                .getUpperBound();
    }

    public String describe() {
        return Units.fraction(share()) + " ± " + Units.fraction(standardError()) + " (" + Units.number(friendly)
                + " of " + Units.number(judged) + " replies"
                + (unclear == 0 ? ")" : "; " + Units.number(unclear) + " more got no verdict)");
    }
}
