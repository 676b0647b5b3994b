package dev.paddock.model.prompt;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.text.Units;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * The best of the sampled candidates.
 *
 * @param chosenBy how the choice was made, in words
 */
public record Reply(Candidate chosen, String chosenBy, List<Candidate> candidates, Prompt prompt) {

    /** How it came about, in a line. */
    public String describe() {
        return (candidates.size() == 1 ? "1 candidate" : "best of " + candidates.size() + " by " + chosenBy) + "; "
                + Units.count(prompt.tokens(), "prompt token")
                + (prompt.truncated() ? ", cut to fit max_input_tokens" : "");
    }

    /** Picks the highest mean token log-probability. An empty candidate wins only if all are empty. */
    public static Reply byLogProbability(List<Candidate> candidates, Prompt prompt) {
        Candidate best = Collections.max(
                candidates,
                Comparator.comparing((Candidate candidate) -> !candidate.text().isEmpty())
                        .thenComparingDouble(candidate ->
                                requireNonNullElse(candidate.meanLogProbability(), Double.NEGATIVE_INFINITY)));
        String chosenBy = candidates.size() == 1
                ? "only candidate"
                : best.meanLogProbability() == null
                        ? "order (the server gave no log-probabilities)"
                        : "mean token log-probability";
        return new Reply(best, chosenBy, List.copyOf(candidates), prompt);
    }
}
