package dev.paddock.model.sizing;

import dev.paddock.model.problem.Problem;
import dev.paddock.model.problem.Shortage;
import dev.paddock.model.submission.spec.GenerationParams;
import dev.paddock.model.text.Arguments;
import dev.paddock.model.text.Units;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the GPUs for one replica. Each GPU's cache is its usable memory, less its share of the weights and vLLM's own needs.
 *
 * @param model as it will be served, after any quantization
 * @param askedGpus null for the fewest that will do
 * @param arguments the server's, of which a few change its use of memory
 */
public record Sizer(
        Footprint model,
        GpuNode node,
        @Nullable Integer askedGpus,
        int contextTokens,
        GenerationParams params,
        List<String> arguments) {
    private static final long GIB = 1L << 30;

    /** A maker's gigabytes are GiB, of which the driver keeps about one in a hundred. */
    private static final double VISIBLE = 0.99;

    private static final double DEFAULT_UTILIZATION = 0.92;

    /** From this size on vLLM computes larger batches, and captures more CUDA graphs. */
    private static final int LARGE_GPU_GB = 70;

    /** They move or shrink the weights in ways that the formula does not follow. */
    private static final List<String> UNMODELLED = List.of(
            "--quantization",
            "-q",
            "--dtype",
            "--cpu-offload-gb",
            "--pipeline-parallel-size",
            "-pp",
            "--data-parallel-size",
            "-dp",
            "--enable-expert-parallel",
            "--kv-cache-memory-bytes",
            "--config");

    public Sizing size() {
        List<Sizing> options = (askedGpus != null
                        ? IntStream.of(askedGpus)
                        : IntStream.iterate(1, gpus -> gpus <= node.gpus(), gpus -> 2 * gpus)
                                .filter(this::splitsOver))
                .mapToObj(this::on)
                .toList();
        Sizing chosen = options.stream()
                .filter(option -> option.fits() && option.warning() == null)
                .findFirst()
                .orElse(options.getLast());
        return Arguments.flags(arguments).stream()
                .filter(UNMODELLED::contains)
                .findFirst()
                .filter(_ -> chosen.gpus() <= node.gpus())
                .map(flag -> new Sizing(
                        chosen.weightBytes(),
                        chosen.gpus(),
                        node.memoryGb(),
                        chosen.cache(),
                        null,
                        "The estimate does not allow for " + flag
                                + (chosen.fits() ? "." : ", without which the model would not fit.")))
                .orElse(chosen);
    }

    private Sizing on(int gpus) {
        AttentionLayers attention = model.attention();
        if (gpus > node.gpus()) {
            return refused(
                    gpus,
                    null,
                    new Problem(
                            "It asks for " + gpus + " GPUs, and a node has " + node.gpus() + ".",
                            "Resubmit with fewer serving.gpus, or correct the target's gpus_per_node."));
        }
        if (!splitsOver(gpus)) {
            return refused(
                    gpus,
                    null,
                    new Problem(
                            "The model's heads and layers cannot be split over " + gpus + " GPUs.",
                            "Resubmit with serving.gpus of "
                                    + IntStream.rangeClosed(1, node.gpus())
                                            .filter(this::splitsOver)
                                            .mapToObj(String::valueOf)
                                            .collect(Collectors.joining(" or "))
                                    + "."));
        }
        if (attention == null) {
            return byWeightsAlone(gpus);
        }
        boolean large = node.memoryGb() >= LARGE_GPU_GB;
        long free = usableBytes() - model.weightBytes() / gpus;
        long least = free - Math.round((large ? 7 : 3.5) * GIB);
        long most = free - Math.round((large ? 2.4 : 1) * GIB);
        boolean fp8 = Arguments.value(arguments, "--kv-cache-dtype")
                .filter(type -> type.startsWith("fp8"))
                .isPresent();
        // The scheduler prepares one batch while another runs.
        var paged = new PagedCache(
                attention, gpus, fp8 ? 1 : 2, 2 * (int) number("--max-num-batched-tokens", large ? 8192 : 2048));
        var cache = new CacheEstimate(
                paged.bytesPerToken(),
                paged.tokens(least, contextTokens),
                paged.tokens(most, contextTokens),
                paged.replies(least, params),
                paged.replies(most, params));
        if (cache.tokensHigh() == 0) {
            return refused(gpus, cache, tooLarge(gpus));
        }
        if (cache.tokensHigh() < contextTokens) {
            return refused(
                    gpus,
                    cache,
                    new Problem(
                                    "The context is too long: " + describe(gpus) + " hold at most "
                                            + Units.number(cache.tokensHigh())
                                            + " tokens beside the weights, and one request needs "
                                            + Units.number(contextTokens) + ".",
                                    "Resubmit with more serving.gpus, a smaller quantization or a shorter context.")
                            .with(new Shortage(Shortage.Kind.GPU_MEMORY, (int)
                                    Math.max(cache.tokensLow(), cache.tokensHigh() / 2))));
        }
        return new Sizing(
                model.weightBytes(),
                gpus,
                node.memoryGb(),
                cache,
                null,
                cache.tokensLow() >= contextTokens
                        ? null
                        : "It only just fits, and may run out of memory as it starts.");
    }

    /** A fifth more than the weights, and 2 GB. Someone who names a count is refused only if the weights alone are too much. */
    private Sizing byWeightsAlone(int gpus) {
        boolean roomy = gpus * (node.memoryGb() * 0.9e9) >= model.weightBytes() * 1.2 + 2e9;
        return roomy || (askedGpus != null && gpus * usableBytes() > model.weightBytes())
                ? new Sizing(
                        model.weightBytes(),
                        gpus,
                        node.memoryGb(),
                        null,
                        null,
                        roomy ? null : "The weights leave little room for a cache.")
                : refused(gpus, null, tooLarge(gpus));
    }

    private Problem tooLarge(int gpus) {
        return new Problem(
                        "The model is too large: " + Units.bytes(model.weightBytes())
                                + " of weights leave no room to work on " + describe(gpus)
                                + (askedGpus == null ? ", the most that it can use on one node." : "."),
                        askedGpus == null
                                ? "Resubmit with a smaller quantization or a larger serving.gpu_type, or correct the target's gpu_memory_gb and gpus_per_node."
                                : "Resubmit with more serving.gpus or a smaller quantization.")
                .with(Shortage.GPU_MEMORY);
    }

    private Sizing refused(int gpus, @Nullable CacheEstimate cache, Problem why) {
        return new Sizing(model.weightBytes(), gpus, node.memoryGb(), cache, why, null);
    }

    private boolean splitsOver(int gpus) {
        return model.attention() == null || model.attention().splitsOver(gpus);
    }

    private String describe(int gpus) {
        return Units.count(gpus, "GPU") + " of " + node.memoryGb() + " GB";
    }

    private long usableBytes() {
        return Math.round(
                node.memoryGb() * GIB * VISIBLE * Math.min(1, number("--gpu-memory-utilization", DEFAULT_UTILIZATION)));
    }

    /** A value that is no number is for the server to refuse. */
    private double number(String flag, double fallback) {
        return Arguments.value(arguments, flag)
                .filter(text -> text.matches("\\d{1,8}|\\d?\\.\\d+"))
                .map(Double::valueOf)
                .orElse(fallback);
    }
}
