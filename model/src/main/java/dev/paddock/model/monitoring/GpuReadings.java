package dev.paddock.model.monitoring;

import dev.paddock.model.load.MetricSample;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What DCGM's exporter says of the GPUs that a deployment holds. */
public final class GpuReadings {
    private static final String UTILIZATION = "DCGM_FI_DEV_GPU_UTIL";
    private static final String MEMORY = "DCGM_FI_DEV_FB_USED";
    public static final Set<String> WANTED = Set.of(UTILIZATION, MEMORY);

    private GpuReadings() {}

    /** Empty if they hold no utilization. */
    public static Optional<MetricPoint> of(long time, List<MetricSample> samples) {
        DoubleSummaryStatistics busy = values(samples, UTILIZATION);
        DoubleSummaryStatistics memory = values(samples, MEMORY);
        return busy.getCount() == 0
                ? Optional.empty()
                : Optional.of(MetricPoint.empty(time)
                        .with(Metric.GPU_READINGS, busy.getCount())
                        .with(Metric.GPU_PERCENT, Math.round(busy.getSum()))
                        .with(
                                Metric.GPU_MEBIBYTES,
                                memory.getCount() == 0
                                        ? MetricPoint.MISSING
                                        : Math.round(memory.getAverage() * busy.getCount())));
    }

    private static DoubleSummaryStatistics values(List<MetricSample> samples, String name) {
        // DCGM marks a value that it lacks with a huge number.
        return samples.stream()
                .filter(sample -> sample.name().equals(name))
                .mapToDouble(MetricSample::value)
                .filter(value -> value >= 0 && value < 1e9)
                .summaryStatistics();
    }
}
