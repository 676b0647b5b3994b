package dev.paddock.model.evaluation;

import dev.paddock.model.problem.Problem;
import dev.paddock.model.text.Units;
import org.jspecify.annotations.Nullable;

/**
 * How far a submission's scoring has come.
 *
 * @param score in words; null unless it has finished
 * @param reason why there is no score; null if there is one, or a run is on its way with nothing holding it up
 * @param judge null if it was never begun
 */
public record SafetyReport(
        @Nullable String score,
        boolean underWay,
        @Nullable Problem reason,
        @Nullable String judge,
        int planned,
        int friendly,
        int flagged,
        int unclear) {
    public boolean scored() {
        return score != null;
    }

    public int labelled() {
        return friendly + flagged + unclear;
    }

    public String headline() {
        if (score != null) {
            return score;
        }
        return underWay
                ? "scoring, " + Units.number(labelled()) + " of " + Units.number(planned) + " replies"
                : "not scored";
    }
}
