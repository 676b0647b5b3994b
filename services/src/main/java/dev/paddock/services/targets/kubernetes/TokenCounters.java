package dev.paddock.services.targets.kubernetes;

import ai.djl.huggingface.tokenizers.HuggingFaceTokenizer;
import dev.paddock.model.engine.StageException;
import dev.paddock.services.source.Tokenizers;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;

/** Counts tokens on this computer, with the tokenizer beside the weights, for a protocol that has no route for it. */
final class TokenCounters {
    static final String FILE = "tokenizer.json";

    private static final int MAX_BYTES = 100_000_000;

    private final ClusterWeights weights;
    private final Path workspace;
    /** Held weakly, because each takes up to 100 MB of native memory, which DJL frees once it is unreachable. */
    private final Map<String, WeakReference<HuggingFaceTokenizer>> loaded = new HashMap<>();

    TokenCounters(ClusterWeights weights, Path workspace) {
        this.weights = weights;
        this.workspace = workspace;
    }

    synchronized ToIntFunction<String> of(String weightsId) {
        HuggingFaceTokenizer tokenizer = Optional.ofNullable(loaded.get(weightsId))
                .map(WeakReference::get)
                .orElseGet(() -> load(weightsId));
        loaded.put(weightsId, new WeakReference<>(tokenizer));
        return text -> Tokenizers.encode(tokenizer, text, true).length;
    }

    private HuggingFaceTokenizer load(String weightsId) {
        String key = weights.ownership().folder(weightsId) + ClusterWeights.FILES + FILE;
        String unusable = weights.bucket().url(key) + " is missing or is no tokenizer.";
        String nextStep = "Check what the converter writes, and resubmit.";
        byte[] json =
                weights.bucket().read(key, MAX_BYTES).orElseThrow(() -> StageException.failed(unusable, nextStep));
        try {
            Tokenizers.keepTo(workspace);
            return Tokenizers.load(json);
        } catch (IOException | RuntimeException e) {
            throw StageException.failed(unusable, nextStep);
        }
    }
}
