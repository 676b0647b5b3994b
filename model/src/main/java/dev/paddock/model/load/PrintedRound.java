package dev.paddock.model.load;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.text.Units;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The figures that an imported page prints under a round, as far as it has them. */
public record PrintedRound(
        int requests,
        int failed,
        SortedMap<Integer, Double> percentiles,
        @Nullable Double mean) {
    private static final double TOLERANCE = 1e-6;

    /** Empty unless the page has them all. */
    Optional<LatencySummary> figures() {
        return Optional.ofNullable(mean)
                .filter(_ -> percentiles.keySet().containsAll(LatencySummary.RANKS))
                .map(average -> new LatencySummary(average, percentiles));
    }

    /** Where the samples give other figures than these; empty if they agree as far as they can be checked. */
    Optional<String> disagreement(List<Sample> samples) {
        long failures = samples.stream().filter(sample -> !sample.ok()).count();
        if (samples.size() != requests || failures != failed) {
            return Optional.of("The page counts " + Units.count(requests, "request") + " with " + failed
                    + " failed, but shows " + samples.size() + " with " + failures + " failed.");
        }
        // A page leaves out a failed request's time. Its mean gives away a single one; any others are taken as 0.
        double[] known = Sample.seconds(samples).toArray();
        double[] all = Arrays.copyOf(known, requests);
        boolean implied = requests == known.length + 1 && mean != null;
        if (implied) {
            all[known.length] = Math.max(
                    0, requireNonNull(mean) * requests - Arrays.stream(known).sum());
        }
        boolean exact = implied || requests == known.length;
        return LatencySummary.of(all)
                .flatMap(computed -> Stream.concat(
                                LatencySummary.RANKS.stream()
                                        .map(rank -> compare(
                                                "p" + rank, percentiles.get(rank), computed.percentile(rank), exact)),
                                Stream.of(compare("the mean", mean, computed.mean(), exact)))
                        .flatMap(Optional::stream)
                        .findFirst());
    }

    /** @param exact false where {@code computed} is only the least that it can be */
    private static Optional<String> compare(String name, @Nullable Double printed, double computed, boolean exact) {
        if (printed == null
                || (exact ? Math.abs(computed - printed) : computed - printed) <= TOLERANCE * Math.max(1, printed)) {
            return Optional.empty();
        }
        return Optional.of("The page prints " + name + " as " + printed.floatValue() + " s, but its samples give "
                + (exact ? "" : "at least ") + (float) computed + " s.");
    }
}
