package dev.paddock.model.monitoring.cost;

import dev.paddock.model.text.Units;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a submission, a developer or a target used in a period.
 *
 * @param cost null unless every GPU in it has a price
 * @param monitoredHours the GPU-hours for which metrics were read, and of which the idle hours and the tokens are
 * @param monitoredCost what those cost
 * @param tokens generated
 */
public record CostRow(
        String name,
        double gpuHours,
        @Nullable Double cost,
        double monitoredHours,
        double idleHours,
        @Nullable Double monitoredCost,
        long tokens) {
    public enum By {
        SUBMISSION,
        DEVELOPER,
        TARGET
    }

    /** The JSON fields and CSV columns. Scripts depend on them: add at the end, and never rename. */
    public static final List<String> FIELDS = List.of(
            "name",
            "gpu_hours",
            "cost",
            "cost_per_million_tokens",
            "idle_gpu_hours",
            "monitored_gpu_hours",
            "generation_tokens");

    public static final List<String> COLUMNS =
            List.of("Name", "GPU-hours", "Monitored", "Idle", "Cost", "Tokens generated", "Per million tokens");

    public CostRow plus(CostRow other) {
        return new CostRow(
                name,
                gpuHours + other.gpuHours,
                add(cost, other.cost),
                monitoredHours + other.monitoredHours,
                idleHours + other.idleHours,
                add(monitoredCost, other.monitoredCost),
                tokens + other.tokens);
    }

    /** Over the monitored time alone, because the tokens of any other are not known. */
    public @Nullable Double perMillionTokens() {
        return monitoredCost == null || tokens == 0 ? null : monitoredCost / tokens * 1e6;
    }

    /** In the order of {@link #FIELDS}. */
    public Map<String, @Nullable Object> fields() {
        boolean monitored = monitoredHours > 0;
        var values = Arrays.<@Nullable Object>asList(
                        name,
                        gpuHours,
                        cost,
                        perMillionTokens(),
                        monitored ? idleHours : null,
                        monitoredHours,
                        monitored ? tokens : null)
                .iterator();
        var fields = new LinkedHashMap<String, @Nullable Object>();
        FIELDS.forEach(field -> fields.put(field, values.next()));
        return fields;
    }

    /** For people, under {@link #COLUMNS}. */
    public List<String> cells() {
        boolean monitored = monitoredHours > 0;
        return List.of(
                name,
                Units.hours(gpuHours),
                Units.hours(monitoredHours),
                monitored ? Units.hours(idleHours) : Units.MISSING,
                GpuPrices.format(cost),
                monitored ? Units.number(tokens) : Units.MISSING,
                GpuPrices.format(perMillionTokens()));
    }

    private static @Nullable Double add(@Nullable Double one, @Nullable Double other) {
        return one == null || other == null ? null : one + other;
    }
}
