package dev.paddock.services.runtime;

import dev.paddock.model.load.StressPlan;
import dev.paddock.model.submission.spec.Serving;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.targets.TargetField;
import dev.paddock.model.weights.WeightsPlan;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A model server that can run as a container on a cluster. */
public interface ClusterRuntime extends ModelRuntime {
    /** What a trial fails with if its pod was given a GPU that it cannot use. */
    String NO_GPU = "No GPU is visible in the pod";

    /** @param command empty for the image's own */
    record Invocation(List<String> command, List<String> arguments, Map<String, String> environment) {}

    RuntimeOffer offer(ClusterSettings settings);

    /** The setting that names its image. */
    TargetField image();

    Invocation serve(ServerOptions server, int gpus, ClusterSettings settings);

    /** What shows, with no model, that its image works; empty if only a model can start it. */
    Optional<Invocation> trial(ClusterSettings settings);

    /** Whether nothing is known of its image, which then keeps its own user. */
    default boolean hasUnknownImage() {
        return false;
    }

    /** What it takes beside the model when it has no GPU. */
    default long ownMegabytes() {
        return 1000;
    }

    /** The arguments that people have chosen for it: the target's, as the spec overrides them. */
    default List<String> chosenArguments(Serving serving, ClusterSettings settings) {
        return serving.serverArgs();
    }

    default int stressRequests() {
        return StressPlan.STANDARD.requests();
    }

    /** The plan as the worker will carry it out. */
    default WeightsPlan prepare(WeightsPlan plan, Spec spec, boolean quantizedAlready, ClusterSettings settings) {
        // The quantizers refuse a model that is quantized already, and vLLM serves it as it is.
        if (quantizedAlready) {
            return plan.with(Spec.UNQUANTIZED, Map.of());
        }
        var options = new HashMap<String, String>();
        if (spec.trustQuantized() && !spec.quantization().equals(Spec.UNQUANTIZED)) {
            options.put(WeightsPlan.REUSE_ANY_COMMIT, "true");
        }
        if (spec.quantization().equals("w4a16")) {
            Stream.of(TargetField.W4A16_ITERATIONS, TargetField.W4A16_DATASET)
                    .forEach(field -> options.put(field.key(), settings.text(field)));
        }
        return plan.with(plan.quantization(), options);
    }
}
