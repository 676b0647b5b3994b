package dev.paddock.model.load;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a round was asked to do, and how both ends fared meanwhile.
 *
 * @param server the first from before the round; empty if the server offers no metrics
 * @param clientCpu the share of this computer's cores that Paddock used
 * @param clientDelayS how late, on average, one of Paddock's threads woke when it was due
 * @param stopped why it ended early, if it did
 */
public record Conditions(
        LoadPlan plan,
        List<ServerReading> server,
        double clientCpu,
        double clientDelayS,
        @Nullable String stopped) {
    public static Conditions before(LoadPlan plan) {
        return new Conditions(plan, List.of(), 0, 0, null);
    }

    public Optional<Double> peak(Function<ServerReading, @Nullable Double> gauge) {
        return values(gauge).stream().max(Double::compare);
    }

    /** How far a counter rose. Empty if it fell, because the server has restarted or is another replica. */
    public Optional<Double> rise(Function<ServerReading, @Nullable Double> counter) {
        List<Double> values = values(counter);
        return values.size() < 2
                ? Optional.empty()
                : Optional.of(values.getLast() - values.getFirst()).filter(rise -> rise >= 0);
    }

    public Optional<Double> prefixHitRate() {
        return rise(ServerReading::prefixQueries)
                .filter(queries -> queries > 0)
                .flatMap(queries -> rise(ServerReading::prefixHits).map(hits -> hits / queries));
    }

    /**
     * The hit rate of each request's first candidate. vLLM counts n candidates as n requests, and all but one of them find
     * the prompt cached whatever it is, so (n − 1) / n of hits is no help that real traffic would lack.
     */
    Optional<Double> cachedPromptShare(int requests) {
        long candidates = Math.max(1, Math.round(rise(ServerReading::finished).orElse(0.0) / Math.max(1, requests)));
        return prefixHitRate().map(rate -> Math.max(0, 1 - candidates * (1 - rate)));
    }

    private List<Double> values(Function<ServerReading, @Nullable Double> metric) {
        return server.stream()
                .flatMap(reading -> Stream.ofNullable(metric.apply(reading)))
                .toList();
    }
}
