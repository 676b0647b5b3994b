package dev.paddock.model.sizing;

import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.targets.TargetField;

/**
 * The GPUs that one replica can have.
 *
 * @param memoryGb of each, as its maker states it
 */
public record GpuNode(int memoryGb, int gpus) {
    public static GpuNode of(ClusterSettings cluster) {
        return new GpuNode(cluster.number(TargetField.GPU_MEMORY_GB), cluster.number(TargetField.GPUS_PER_NODE));
    }
}
