package dev.paddock.services.runtime.embedded;

import com.github.tjake.jlama.safetensors.DType;
import com.github.tjake.jlama.safetensors.SafeTensorSupport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Jlama's 4-bit quantization. Norms and the vocabulary's tables keep their precision, which small models need. */
public final class Q4Quantizer {
    private static final String[] KEPT = {"norm", "embed_tokens", "lm_head"};

    private Q4Quantizer() {}

    /** @param source a scratch copy, because a file is added to it */
    public static void quantize(Path source, Path output) throws IOException {
        // Jlama fails without a README to copy.
        Files.writeString(source.resolve("README.md"), "");
        SafeTensorSupport.quantizeModel(source, DType.Q4, KEPT, null, Optional.of(output));
        Files.delete(output.resolve("README.md"));
        if (Files.exists(source.resolve("generation_config.json"))) {
            Files.copy(source.resolve("generation_config.json"), output.resolve("generation_config.json"));
        }
    }
}
