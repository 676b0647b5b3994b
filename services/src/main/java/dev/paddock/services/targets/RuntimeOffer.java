package dev.paddock.services.targets;

import dev.paddock.model.submission.spec.Spec;
import dev.paddock.services.source.ModelDescription;
import java.util.List;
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
    public boolean installed() {
        return absence == null;
    }

    public String platform() {
        return name.equals(Spec.MKML) ? Spec.MKML : Spec.VLLM;
    }
}
