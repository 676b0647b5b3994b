package dev.paddock.model.deployment;

import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.targets.TargetField;
import dev.paddock.model.weights.SourceFile;
import dev.paddock.model.weights.WeightsPlan;
import java.time.Duration;

/** What one pod asks for, worked out from file bytes, because parameter counts mislead for packed weights. */
public record Size(int gpus, int cpus, long memoryMegabytes, long diskMegabytes) {
    private static final long GB = 1000;

    /** The worker cuts a larger shard into pieces of this size before it quantizes to FP8. */
    private static final long LARGEST_SHARD = 5 * GB;

    /** @param ownMegabytes what the server takes beside the model when it has no GPU */
    public static Size ofServer(long weightBytes, int gpus, long ownMegabytes, ClusterSettings cluster) {
        long weights = megabytes(weightBytes);
        long memory = gpus == 0 ? 2 * weights + ownMegabytes : weights + 8 * GB * gpus;
        return new Size(
                gpus, cpus(gpus, cluster), override(cluster, TargetField.SERVER_MEMORY_MB, memory), weights + GB);
    }

    public static Size ofJob(WeightsPlan plan, ClusterSettings cluster) {
        long source = megabytes(plan.sourceBytes());
        long shard = megabytes(
                plan.files().stream().mapToLong(SourceFile::size).max().orElse(0));
        int gpus = cluster.hasGpus() ? 1 : 0;
        Size size = switch (plan.forMkml() ? "mkml" : plan.quantization()) {
            // Streams, and touches no disk.
            case Spec.UNQUANTIZED -> new Size(0, 2, 2 * GB, GB);
            // One shard at a time, which a CPU does well.
            case "fp8" -> new Size(0, cpus(0, cluster), 4 * Math.min(shard, LARGEST_SHARD) + 4 * GB, 2 * source + GB);
            // The whole model is held in memory while its blocks take turns on the GPU.
            default -> new Size(gpus, cpus(gpus, cluster), 2 * source + 8 * GB, 2 * source + 5 * GB);
        };
        return new Size(
                size.gpus,
                size.cpus,
                override(cluster, TargetField.JOB_MEMORY_MB, size.memoryMegabytes),
                size.diskMegabytes);
    }

    /** The least that the plan's weights can come to, for refusing a model before its upload. */
    public static long leastBytes(WeightsPlan plan) {
        return plan.sourceBytes()
                / switch (plan.quantization()) {
                    case Spec.UNQUANTIZED -> 1;
                    case "fp8" -> 2;
                    default -> 4;
                };
    }

    /** Every new pod downloads and loads the weights, so the limit grows with them. */
    public static Duration startTimeout(long weightBytes, ClusterSettings cluster) {
        return Duration.ofSeconds(
                override(cluster, TargetField.START_TIMEOUT_S, 900 + 20 * megabytes(weightBytes) / GB));
    }

    private static int cpus(int gpus, ClusterSettings cluster) {
        return Math.max(1, gpus) * cluster.number(TargetField.CPUS_PER_GPU);
    }

    private static long override(ClusterSettings cluster, TargetField field, long fallback) {
        return cluster.optionalNumber(field).map(Integer::longValue).orElse(fallback);
    }

    private static long megabytes(long bytes) {
        return Math.ceilDiv(bytes, 1_000_000);
    }
}
