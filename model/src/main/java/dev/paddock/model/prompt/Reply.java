package dev.paddock.model.prompt;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.text.Units;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The best of the sampled candidates.
 *
 * @param candidates the best first
 * @param chosenBy what their scores are, in words
 */
public record Reply(List<Scored> candidates, String chosenBy, Prompt prompt) {
    /** @param score null if there is none */
    public record Scored(String text, @Nullable Double score) {}

    /** An empty candidate wins only if all are empty. */
    public Reply {
        candidates = candidates.stream()
                .sorted(Comparator.comparing(
                                (Scored candidate) -> candidate.text().isEmpty())
                        .thenComparingDouble(
                                candidate -> -requireNonNullElse(candidate.score(), Double.NEGATIVE_INFINITY)))
                .toList();
    }

    public static Reply byLogProbability(List<Candidate> candidates, Prompt prompt) {
        String chosenBy = candidates.size() == 1
                ? "only candidate"
                : candidates.stream().allMatch(candidate -> candidate.meanLogProbability() == null)
                        ? "order (the server gave no log-probabilities)"
                        : "mean token log-probability";
        return new Reply(
                candidates.stream()
                        .map(candidate -> new Scored(candidate.text(), candidate.meanLogProbability()))
                        .toList(),
                chosenBy,
                prompt);
    }

    public String text() {
        return candidates.getFirst().text();
    }

    /** How it came about, in a line. */
    public String describe() {
        return (candidates.size() == 1 ? "1 candidate" : "best of " + candidates.size() + " by " + chosenBy)
                + "; " + Units.count(prompt.tokens(), "prompt token")
                + (prompt.truncated() ? ", cut to fit max_input_tokens" : "");
    }
}
