package dev.paddock.model.latency;

import dev.paddock.model.text.Units;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The figures that an imported page prints under a round.
 *
 * @param figures null unless the page has them all
 */
public record PrintedRound(
        int requests, int failed, @Nullable LatencySummary figures) {
    private static final double TOLERANCE = 1e-6;

    /** Where the samples give other figures than these; empty if they agree as far as they can be checked. */
    Optional<String> disagreement(List<Sample> samples) {
        long failures = samples.stream().filter(sample -> !sample.ok()).count();
        if (samples.size() != requests || failures != failed) {
            return Optional.of("The page counts " + Units.count(requests, "request") + " with " + failed
                    + " failed, but shows " + samples.size() + " with " + failures + " failed.");
        }
        double[] known = Sample.seconds(samples).toArray();
        int untimed = requests - known.length;
        if (figures == null || untimed > 1 || requests == 0) {
            return Optional.empty();
        }
        // A page leaves out a failed request's time, but its mean gives away a single one.
        double[] all = Arrays.copyOf(known, requests);
        if (untimed == 1) {
            all[known.length] =
                    Math.max(0, figures.mean() * requests - Arrays.stream(known).sum());
        }
        LatencySummary computed = LatencySummary.of(all).orElseThrow();
        return Stream.concat(
                        LatencySummary.RANKS.stream()
                                .map(rank -> compare("p" + rank, figures.percentile(rank), computed.percentile(rank))),
                        Stream.of(compare("the mean", figures.mean(), computed.mean())))
                .flatMap(Optional::stream)
                .findFirst();
    }

    private static Optional<String> compare(String name, double printed, double computed) {
        return Math.abs(printed - computed) <= TOLERANCE * Math.max(1, printed)
                ? Optional.empty()
                : Optional.of("The page prints " + name + " as " + (float) printed + " s, but its samples give "
                        + (float) computed + " s.");
    }
}
