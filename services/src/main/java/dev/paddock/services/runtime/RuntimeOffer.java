package dev.paddock.services.runtime;

import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.targets.TargetField;
import dev.paddock.services.source.ModelDescription;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A model server that a target knows how to run.
 *
 * @param quantizations empty for MKML, whose profiles only its converter knows
 * @param absence what to do before it can be used; null if it is there
 */
public record RuntimeOffer(
        String name,
        ModelDescription.Format format,
        List<String> quantizations,
        @Nullable String absence) {

    /** On a cluster, a runtime is installed once its images are named. */
    static RuntimeOffer onCluster(
            String name,
            ModelDescription.Format format,
            List<String> quantizations,
            ClusterSettings settings,
            TargetField... images) {
        return new RuntimeOffer(
                name,
                format,
                quantizations,
                Stream.of(images)
                        .filter(image -> settings.optional(image).isEmpty())
                        .findFirst()
                        .map(image -> "set " + settings.describe(image))
                        .orElse(null));
    }

    public boolean takes(Spec spec, ModelDescription model) {
        return format == model.format() && (quantizations.isEmpty() || quantizations.contains(spec.quantization()));
    }

    public boolean installed() {
        return absence == null;
    }

    public String platform() {
        return name.equals(Spec.MKML) ? Spec.MKML : Spec.VLLM;
    }
}
