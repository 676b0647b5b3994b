package dev.paddock.services.runtime;

import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.targets.ClusterSettings;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Every runtime that Paddock knows. */
public final class Runtimes {
    private static final Vllm SAFETENSORS = new Vllm();
    private static final LlamaServer GGUF = new LlamaServer();
    private static final Embedded EMBEDDED = new Embedded();

    /** For safetensors on a cluster, unless a spec asks for another. */
    public static final ClusterRuntime VLLM = SAFETENSORS;

    public static final ClusterRuntime MKML = new Mkml();

    /** In order of preference: someone who has installed vLLM has the hardware for it. */
    public static final List<LocalRuntime> LOCAL = List.of(SAFETENSORS, EMBEDDED, GGUF);

    public static final List<ClusterRuntime> CLUSTER = List.of(VLLM, GGUF, MKML);

    private Runtimes() {}

    public static <R extends ModelRuntime> Optional<R> named(@Nullable String name, List<R> among) {
        return among.stream().filter(runtime -> runtime.name().equals(name)).findFirst();
    }

    /** The one whose dialect a submission's server speaks. */
    public static ModelRuntime of(Submission submission) {
        return submission.spec().onMkml()
                ? MKML
                : named(submission.runtime(), LOCAL).orElse(EMBEDDED);
    }

    /** @param gguf whether the model is known, or asked, to be GGUF */
    public static ClusterRuntime onCluster(Spec spec, boolean gguf) {
        return named(spec.runtime(), CLUSTER).orElse(spec.onMkml() ? MKML : gguf ? GGUF : VLLM);
    }

    /** Those for which the target has images. */
    public static List<ClusterRuntime> installedOn(ClusterSettings settings) {
        return CLUSTER.stream()
                .filter(runtime -> runtime.offer(settings).installed())
                .toList();
    }
}
