package dev.paddock.services.sizing;

import dev.paddock.model.sizing.Footprint;
import dev.paddock.model.sizing.GpuNode;
import dev.paddock.model.sizing.SizeReport;
import dev.paddock.model.sizing.Sizer;
import dev.paddock.model.sizing.Sizing;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.services.runtime.Runtimes;
import dev.paddock.services.source.ModelDescription;
import dev.paddock.services.targets.Cluster;
import dev.paddock.services.targets.Targets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Sizes a spec on a target, by the same arithmetic as its deployment will use. */
public record Sizes(Targets targets) {
    private static final GpuNode USUAL = new GpuNode(80, 8);

    /**
     * Reads the model's small files, from its folder or from the Hub.
     *
     * @param target null for the default
     */
    public ModelDescription describe(Spec spec, @Nullable String target) {
        return targets.named(target).describe(spec, spec.revision());
    }

    /** @param gpuMemoryGb null for the target's */
    public SizeReport report(
            ModelDescription model, Spec spec, @Nullable String target, @Nullable Integer gpuMemoryGb) {
        Footprint footprint = model.footprint();
        Optional<GpuNode> own = nodeOf(spec, target);
        GpuNode node = new GpuNode(
                Objects.requireNonNullElse(gpuMemoryGb, own.orElse(USUAL).memoryGb()),
                own.map(GpuNode::gpus)
                        .orElse(Math.max(
                                USUAL.gpus(),
                                Objects.requireNonNullElse(spec.serving().gpus(), 1))));
        var others = new LinkedHashMap<String, Sizing>();
        Spec.GPU_QUANTIZATIONS.stream()
                .filter(other -> !footprint.quantized() && !other.equals(spec.quantization()))
                .forEach(other -> others.put(other, size(footprint.after(other), spec, target, node)));
        return new SizeReport(
                model.architecture(),
                size(footprint.after(spec.quantization()), spec, target, node),
                others,
                own.isEmpty() && gpuMemoryGb == null);
    }

    /** For a model that has been checked. Empty unless the target allots GPUs. */
    public Optional<Sizing> size(Footprint footprint, Spec spec, String target) {
        return nodeOf(spec, target).map(node -> size(footprint.after(spec.quantization()), spec, target, node));
    }

    private Sizing size(Footprint served, Spec spec, @Nullable String target, GpuNode node) {
        List<String> arguments = targets.named(target) instanceof Cluster cluster
                ? Runtimes.onCluster(spec, spec.modelFile() != null)
                        .chosenArguments(spec.serving(), targets.settings(cluster.name()))
                : spec.serving().serverArgs();
        return new Sizer(
                        spec.onMkml() ? Footprint.unknown(served.weightBytes()) : served,
                        node,
                        spec.serving().gpus(),
                        spec.capacity().contextTokens(),
                        spec.generationParams(),
                        arguments)
                .size();
    }

    private Optional<GpuNode> nodeOf(Spec spec, @Nullable String target) {
        return targets.named(target) instanceof Cluster cluster
                        && targets.settings(cluster.name()).hasGpus()
                ? Optional.of(cluster.gpuNode(spec.serving()))
                : Optional.empty();
    }
}
