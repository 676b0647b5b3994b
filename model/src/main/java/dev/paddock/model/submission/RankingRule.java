package dev.paddock.model.submission;

import dev.paddock.model.submission.spec.Spec;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Which submissions are ranked. People prefer longer replies, so only those with the same limit compare fairly.
 *
 * @param outputTokens the {@code max_output_tokens} that they must have; null for any
 */
public record RankingRule(@Nullable Integer outputTokens) {
    /** The platform's. */
    public static final RankingRule DEFAULT = new RankingRule(64);

    static final String ANY = "any";

    /** As {@link #toString} writes it; empty if it is neither a number of tokens nor "any". */
    public static Optional<RankingRule> parse(String text) {
        return text.equalsIgnoreCase(ANY)
                ? Optional.of(new RankingRule(null))
                : Optional.of(text)
                        .filter(digits -> digits.matches("[1-9]\\d{0,6}"))
                        .map(digits -> new RankingRule(Integer.valueOf(digits)));
    }

    boolean admits(Spec spec) {
        return outputTokens == null || outputTokens == spec.generationParams().maxOutputTokens();
    }

    /** For whoever is about to submit a spec that it does not admit. */
    public Optional<String> warning(Spec spec) {
        return admits(spec)
                ? Optional.empty()
                : Optional.of("This workspace ranks only submissions with max_output_tokens " + outputTokens
                        + ", so this one will be rated but marked ineligible.");
    }

    @Override
    public String toString() {
        return outputTokens == null ? ANY : outputTokens.toString();
    }
}
