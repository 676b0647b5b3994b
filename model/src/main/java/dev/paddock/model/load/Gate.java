package dev.paddock.model.load;

import dev.paddock.model.text.Units;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a stress round must show before its model counts as deployed.
 *
 * @param limits seconds that a percentile must stay under, by its rank
 */
public record Gate(Map<Integer, Double> limits, int failures) {
    public static final Gate NO_FAILURES = new Gate(Map.of(), 0);
    public static final List<Integer> RANKS = List.of(50, 95, 99);

    /** @param limit null for a rank that has none */
    public static Gate of(IntFunction<@Nullable Double> limit, int failures) {
        var limits = new HashMap<Integer, Double>();
        RANKS.forEach(rank -> Optional.ofNullable(limit.apply(rank)).ifPresent(seconds -> limits.put(rank, seconds)));
        return new Gate(Map.copyOf(limits), failures);
    }

    /** The setting that holds a rank's limit. */
    public static String key(int rank) {
        return "gate_p" + rank + "_s";
    }

    public boolean tooManyFailures(StressRound round) {
        return round.failed() > Math.min(failures, round.requests() - 1);
    }

    /** The lowest rank that is not under its limit. */
    public Optional<Integer> breach(StressRound round) {
        return RANKS.stream()
                .filter(rank -> limits.containsKey(rank) && figure(round, rank) >= limits.get(rank))
                .findFirst();
    }

    /** Such as "p95 is 4.20 s, and must be under 4.00 s". */
    public String describe(StressRound round, int rank) {
        return "p" + rank + " is " + Units.seconds(figure(round, rank)) + ", and must be under "
                + Units.seconds(limits.get(rank));
    }

    /** The worse of the figures with and without failures, since a quick failure flatters the one and a time-out the other. */
    private static double figure(StressRound round, int rank) {
        return Stream.concat(round.summary().stream(), round.healthySummary().stream())
                .mapToDouble(summary -> summary.percentile(rank))
                .max()
                .orElse(0);
    }
}
