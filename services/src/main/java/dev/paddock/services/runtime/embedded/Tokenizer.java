package dev.paddock.services.runtime.embedded;

import ai.djl.huggingface.tokenizers.HuggingFaceTokenizer;
import dev.paddock.services.source.Tokenizers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The model's own tokenizer, through Hugging Face's library. */
final class Tokenizer {
    private static final int CONTEXT_TOKENS = 6;

    private final HuggingFaceTokenizer tokenizer;

    Tokenizer(Path folder) throws IOException {
        tokenizer = Tokenizers.load(Files.readAllBytes(folder.resolve("tokenizer.json")));
    }

    int[] encode(String text, boolean addSpecialTokens) {
        return LongStream.of(Tokenizers.encode(tokenizer, text, addSpecialTokens))
                .mapToInt(Math::toIntExact)
                .toArray();
    }

    /** The spelling of a special token such as {@code <|im_end|>}; empty for an ordinary one. */
    Optional<String> special(int token) {
        long[] ids = {token};
        return tokenizer.decode(ids, true).isEmpty()
                ? Optional.of(tokenizer.decode(ids, false)).filter(text -> !text.isEmpty())
                : Optional.empty();
    }

    Decoder decoderAfter(int[] prompt) {
        return new Decoder(prompt);
    }

    /** Turns tokens into text one at a time. A token's spacing depends on those before it, so some are kept. */
    final class Decoder {
        private final List<Integer> window = new ArrayList<>();
        private int decoded;

        private Decoder(int[] prompt) {
            IntStream.of(prompt)
                    .skip(Math.max(0, prompt.length - CONTEXT_TOKENS))
                    .forEach(window::add);
            decoded = window.size();
        }

        /** The text that {@code token} adds: none while it is only part of a character. */
        String add(int token) {
            window.add(token);
            return decode(window).endsWith("\uFFFD") && window.size() - decoded < 4 ? "" : flush();
        }

        /** The text not yet handed over, whether or not its last character is whole. */
        String flush() {
            String after = decode(window);
            String before = decode(window.subList(0, decoded));
            // With byte fallback, a cut or broken character can change how its neighbours decode.
            String added = after.startsWith(before)
                    ? after.substring(before.length())
                    : decode(window.subList(decoded, window.size()));
            window.subList(0, decoded).clear();
            decoded = window.size();
            return added;
        }

        private String decode(List<Integer> tokens) {
            return tokenizer.decode(
                    tokens.stream().mapToLong(Integer::longValue).toArray(), false);
        }
    }
}
