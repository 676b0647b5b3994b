package dev.paddock.model.deployment;

import dev.paddock.model.engine.StageException;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.targets.TargetField;
import dev.paddock.model.text.Units;
import dev.paddock.model.weights.SourceFile;
import dev.paddock.model.weights.WeightsPlan;
import java.time.Duration;

/** What one pod asks for, worked out from file bytes, because parameter counts mislead for packed weights. */
public record Size(int gpus, int cpus, long memoryMegabytes, long diskMegabytes) {
    private static final long GB = 1000;
    /** vLLM's default share of a GPU's memory. */
    private static final double USABLE_GPU_MEMORY = 0.9;
    /** Room for activations and the key-value cache, beside the weights. */
    private static final double HEADROOM = 1.2;

    /** The worker cuts a larger shard into pieces of this size before it quantizes to FP8. */
    private static final long LARGEST_SHARD = 5 * GB;

    /** @throws StageException if no node could hold it */
    public static Size ofServer(long weightBytes, ClusterSettings cluster) {
        return ofServer(weightBytes, cluster, GB);
    }

    /** On a CPU, vLLM takes 2.5 GB for itself, and its key-value cache is in the same memory. */
    public static Size ofVllm(long weightBytes, ClusterSettings cluster) {
        return ofServer(weightBytes, cluster, 8 * GB);
    }

    private static Size ofServer(long weightBytes, ClusterSettings cluster, long overheadOnCpu) {
        long weights = megabytes(weightBytes);
        int gpus = 0;
        if (cluster.hasGpus()) {
            double needed = weights * HEADROOM + 2 * GB;
            int gpuMemory = cluster.number(TargetField.GPU_MEMORY_GB);
            // Tensor parallelism must divide the attention heads, which a power of two nearly always does.
            gpus = 1;
            while (gpus * (gpuMemory * GB * USABLE_GPU_MEMORY) < needed) {
                gpus *= 2;
            }
            if (gpus > cluster.number(TargetField.GPUS_PER_NODE)) {
                throw StageException.failed(
                        "The model is too large: " + Units.bytes(weightBytes) + " of weights need " + gpus + " GPUs of "
                                + gpuMemory + " GB, and a node has " + cluster.number(TargetField.GPUS_PER_NODE) + ".",
                        "Resubmit with a smaller quantization, or correct gpu_memory_gb and "
                                + cluster.describe(TargetField.GPUS_PER_NODE) + ".");
            }
        }
        long memory = gpus == 0 ? 2 * weights + overheadOnCpu : weights + 8 * GB * gpus;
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
