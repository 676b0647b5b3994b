package dev.paddock.model.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class BucketsTest {
    private static final double INF = Double.POSITIVE_INFINITY;

    private static Buckets upTo(Map<Double, Double> counts) {
        return Buckets.ofCumulative(new TreeMap<>(counts));
    }

    @Test
    void percentilesAreThoseOfPrometheusAndSayHowCoarseTheyAre() {
        Buckets between = upTo(Map.of(2.5, 0.0, 5.0, 100.0, INF, 100.0));
        assertThat(between.percentile(0.5)).contains(new Buckets.Percentile(3.75, 2.5, 5));
        assertThat(between.percentile(0.95).orElseThrow().inFull()).isEqualTo("4.88 s (between 2.5 and 5 s)");
        assertThat(upTo(Map.of(2.5, 50.0, 5.0, 90.0, INF, 100.0))
                        .percentile(0.95)
                        .orElseThrow())
                .hasToString("> 5.00 s");
        assertThat(upTo(Map.of(2.5, 0.0, INF, 0.0)).percentile(0.5)).isEmpty();
        assertThat(upTo(Map.of(2.5, 4.0, 5.0, 9.0)).percentile(0.5)).isEmpty();
    }

    @Test
    void aBucketThatStraddlesTheBudgetIsNotCountedAsSlow() {
        assertThat(upTo(Map.of(2.5, 0.0, 5.0, 100.0, INF, 103.0)).above(3.7)).isEqualTo(3);
        assertThat(upTo(Map.of(2.5, 0.0, 3.7, 60.0, 5.0, 100.0, INF, 103.0)).above(3.7))
                .isEqualTo(43);
    }

    @Property(seed = "1")
    void histogramsWithDifferentBoundsAddUpAsIfCountedInThoseThatTheyShare(@ForAll long seed) {
        var random = new Random(seed);
        double[] one = random.doubles(1 + random.nextInt(50), 0, 12).toArray();
        double[] other = random.doubles(1 + random.nextInt(50), 0, 12).toArray();
        assertThat(Buckets.counting(List.of(1.0, 2.5, 3.7, 5.0), DoubleStream.of(one))
                        .plus(Buckets.counting(List.of(1.0, 2.0, 5.0, 10.0), DoubleStream.of(other))))
                .isEqualTo(Buckets.counting(
                        List.of(1.0, 5.0), DoubleStream.concat(DoubleStream.of(one), DoubleStream.of(other))));
    }
}
