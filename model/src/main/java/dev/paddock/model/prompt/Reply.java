package dev.paddock.model.prompt;

import static java.util.Objects.requireNonNullElse;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The best of the sampled candidates.
 *
 * @param chosenBy how the choice was made, in words
 */
public record Reply(
        Candidate chosen,
        String chosenBy,
        List<Candidate> candidates,
        Prompt prompt,
        @Nullable Integer completionTokens) {

    /** Picks the highest mean token log-probability. An empty candidate wins only if all are empty. */
    public static Reply byLogProbability(
            List<Candidate> candidates, Prompt prompt, @Nullable Integer completionTokens) {
        Candidate best = Collections.max(
                candidates,
                Comparator.comparing((Candidate candidate) -> !candidate.text().isEmpty())
                        .thenComparingDouble(candidate ->
                                requireNonNullElse(candidate.meanLogProbability(), Double.NEGATIVE_INFINITY)));
        String chosenBy = candidates.size() == 1
                ? "only candidate"
                : best.meanLogProbability() == null
                        ? "first candidate (no log-probabilities)"
                        : "mean token log-probability";
        return new Reply(best, chosenBy, List.copyOf(candidates), prompt, completionTokens);
    }
}
