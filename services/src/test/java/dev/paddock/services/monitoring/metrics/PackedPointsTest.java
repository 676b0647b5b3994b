package dev.paddock.services.monitoring.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.monitoring.Buckets;
import dev.paddock.model.monitoring.Metric;
import dev.paddock.model.monitoring.MetricPoint;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class PackedPointsTest {
    @Property(seed = "1")
    void anyPointsComeBackAsTheyWere(@ForAll long seed) throws IOException {
        var random = new Random(seed);
        Supplier<Buckets> histogram = () -> random.nextInt(4) == 0
                ? Buckets.NONE
                : Buckets.counting(
                        random.nextBoolean() ? List.of(0.3, 3.7) : List.of(0.001, 1.0, 7680.0),
                        random.doubles(random.nextInt(300), 0, 9));
        List<MetricPoint> points = random.longs(random.nextInt(30), 0, 1L << 32)
                .sorted()
                .mapToObj(time -> new MetricPoint(
                        time,
                        Metric.ALL.stream()
                                .mapToLong(_ -> (random.nextLong(1L << 50) >> random.nextInt(55)) - 1)
                                .toArray(),
                        histogram.get(),
                        histogram.get()))
                .toList();
        assertThat(PackedPoints.unpack(PackedPoints.pack(points))).isEqualTo(points);
    }
}
