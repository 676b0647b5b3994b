package dev.paddock.services.targets;

import dev.paddock.model.load.Profiling;
import dev.paddock.model.load.StressPlan;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.targets.Check;
import dev.paddock.model.targets.Inventory;
import dev.paddock.model.targets.TargetId;
import dev.paddock.model.weights.WeightsPlan;
import dev.paddock.services.runtime.RuntimeOffer;
import dev.paddock.services.source.ModelDescription;
import dev.paddock.services.source.ModelInspector;
import dev.paddock.services.source.Sources;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A place where models run. */
public interface Target {
    TargetId id();

    default String name() {
        return id().name();
    }

    List<RuntimeOffer> runtimes();

    /** Opens models with the credentials that this target's jobs will have. */
    Sources sources();

    /** Whether the spec asks for a runtime that takes GGUF, which then wins where a source holds both formats. */
    default boolean wantsGguf(Spec spec) {
        return runtimes().stream()
                .anyMatch(
                        offer -> offer.name().equals(spec.runtime()) && offer.format() == ModelDescription.Format.GGUF);
    }

    /** Reads the spec's model at that revision, without its weights. */
    default ModelDescription describe(Spec spec, @Nullable String revision) {
        return new ModelInspector(sources().open(spec.modelRepo(), revision))
                .describe(spec.modelFile(), wantsGguf(spec));
    }

    /** The runtime that will serve this model here; throws, with the reason, if none can. */
    String chooseRuntime(Spec spec, ModelDescription model);

    /** The plan as this target will carry it out. */
    default WeightsPlan adapt(WeightsPlan plan, Spec spec, ModelDescription model) {
        return plan;
    }

    int maxParallelRuns();

    /** The most GPUs that this workspace may hold here; empty for no limit. */
    Optional<Integer> gpuCap();

    StressPlan stressPlan(Spec spec);

    Profiling profiling();

    /** Where a setting is changed, to follow "raise" in a next step. */
    String setting(String key);

    /** Waits a short while, or until that job or server may have changed. */
    void awaitChange(String workload);

    /** Tries what a deployment will need, and says how to mend what fails. */
    List<Check> doctor();

    /** This workspace's servers, jobs and weights, whether or not a record refers to them. */
    List<Inventory.Resource> resources();

    /** Deletes one of those, and returns once it is seen gone. */
    void remove(Inventory.Resource resource);

    Jobs jobs();

    Servers servers();

    WeightStore weights();
}
