package dev.paddock.model.prompt;

import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * One sampled reply, cut at its first stopping word.
 *
 * @param meanLogProbability over the tokens before the cut; null if the server gave none
 * @param stopped whether it met a stopping word
 */
public record Candidate(String text, @Nullable Double meanLogProbability, boolean stopped) {
    public record Token(String text, double logProbability) {}

    public static Candidate cut(String sampled, List<Token> tokens, List<String> stoppingWords) {
        int end = firstStop(sampled, stoppingWords).orElse(sampled.length());
        double sum = 0;
        int count = 0;
        for (int length = 0; count < tokens.size() && length < end; count++) {
            sum += tokens.get(count).logProbability();
            length += tokens.get(count).text().length();
        }
        return new Candidate(
                sampled.substring(0, end).strip(), count == 0 ? null : sum / count, end < sampled.length());
    }

    /** Where the earliest stopping word begins. */
    public static OptionalInt firstStop(String text, List<String> stoppingWords) {
        return stoppingWords.stream()
                .mapToInt(text::indexOf)
                .filter(index -> index >= 0)
                .min();
    }
}
