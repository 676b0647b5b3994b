package dev.paddock.model.load;

import static java.util.stream.Collectors.joining;

import java.util.Map;
import java.util.TreeMap;

/**
 * What a profile's requests reached.
 *
 * @param gpuCounts by type, over all of {@code replicas}; empty on CPUs or where it is not known
 */
public record Hardware(Map<String, Integer> gpuCounts, int replicas) {
    public static final Hardware UNKNOWN = new Hardware(Map.of(), 1);

    int gpusPerReplica() {
        return gpuCounts.values().stream().mapToInt(Integer::intValue).sum() / replicas;
    }

    /** Such as "2 × NVIDIA L40S"; empty with no GPUs. */
    public String describe() {
        return new TreeMap<>(gpuCounts)
                .entrySet().stream()
                        .map(gpus -> gpus.getValue() + " × " + gpus.getKey())
                        .collect(joining(", "));
    }
}
