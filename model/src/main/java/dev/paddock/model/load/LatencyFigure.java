package dev.paddock.model.load;

import dev.paddock.model.text.Units;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** One of a round's figures, ready to show: over all requests, failures included, and over the healthy ones alone. */
public record LatencyFigure(String name, String all, String healthy) {
    /** The percentiles in rising order, then the mean. */
    public static List<LatencyFigure> of(StressRound round) {
        Optional<LatencySummary> all = round.summary();
        Optional<LatencySummary> healthy = round.healthySummary();
        BiFunction<String, Function<LatencySummary, Double>, LatencyFigure> figure = (name, value) -> new LatencyFigure(
                name,
                Units.seconds(all.map(value).orElse(null)),
                Units.seconds(healthy.map(value).orElse(null)));
        return Stream.concat(
                        LatencySummary.RANKS.stream()
                                .map(rank -> figure.apply("p" + rank, summary -> summary.percentile(rank))),
                        Stream.of(figure.apply("mean", LatencySummary::mean)))
                .toList();
    }
}
