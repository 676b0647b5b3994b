package dev.paddock.services.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import ai.djl.huggingface.tokenizers.HuggingFaceTokenizer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** Loads a model's own tokenizer. */
public final class Tokenizers {
    private Tokenizers() {}

    /** Call first. DJL would otherwise report usage, download native code, and unpack it in the user's home. */
    public static void keepTo(Path folder) {
        System.setProperty("ai.djl.offline", "true");
        System.setProperty("OPT_OUT_TRACKING", "true");
        System.setProperty("RUST_FLAVOR", "cpu");
        System.setProperty(
                "DJL_CACHE_DIR",
                folder.resolve("tokenizer-library").toAbsolutePath().toString());
    }

    /** @param json the content of {@code tokenizer.json} */
    public static HuggingFaceTokenizer load(byte[] json) throws IOException {
        // DJL cuts at 512 tokens unless told not to.
        return HuggingFaceTokenizer.newInstance(
                new ByteArrayInputStream(json), Map.of("truncation", "false", "padding", "false"));
    }

    public static long[] encode(HuggingFaceTokenizer tokenizer, String text, boolean addSpecialTokens) {
        // The round trip replaces lone surrogates, which the native library cannot take.
        return tokenizer
                .encode(new String(text.getBytes(UTF_8), UTF_8), addSpecialTokens, false)
                .getIds();
    }
}
