package dev.paddock.services.runtime.embedded;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.model.prompt.Candidate;
import dev.paddock.services.io.Json;
import dev.paddock.services.io.Pause;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Samples completions from a loaded model. */
final class Generator {
    /** Each request in progress holds an attention cache, and more of them would be no faster. */
    private static final int CONCURRENT_REQUESTS = 4;

    /**
     * What one sampled token adds to a candidate.
     *
     * @param text what is now certain to be part of the completion; it lags behind a possible stopping word
     * @param finishReason set on a candidate's last step
     */
    record Step(
            int candidate,
            String text,
            Candidate.Token token,
            @Nullable String finishReason) {}

    /** Any method may throw to abandon the request. */
    interface Listener {
        void step(Step step);

        /** Called now and then while the request waits. */
        void working();

        /** Called as its turn comes, and now and then while its prompt is read. */
        default void reading() {
            working();
        }
    }

    private final Network network;
    private final Tokenizer tokenizer;
    private final Set<Integer> endTokens = new HashSet<>();
    private final Semaphore places = new Semaphore(CONCURRENT_REQUESTS, true);

    Generator(Path folder, int contextTokens) throws IOException {
        JsonNode config = Json.MAPPER.readTree(folder.resolve("config.json").toFile());
        tokenizer = new Tokenizer(folder);
        network = new Network(JlamaLoader.load(folder, config, contextTokens));
        JsonNode generation = Json.readFile(folder.resolve("generation_config.json"), JsonNode.class)
                .orElse(config);
        for (JsonNode end : List.of(config.path("eos_token_id"), generation.path("eos_token_id"))) {
            Stream.concat(Stream.of(end), end.valueStream())
                    .filter(JsonNode::isInt)
                    .forEach(id -> endTokens.add(id.asInt()));
        }
    }

    Tokenizer tokenizer() {
        return tokenizer;
    }

    void generate(CompletionRequest request, int[] prompt, Listener listener) {
        try {
            while (!places.tryAcquire(1, TimeUnit.SECONDS)) {
                listener.working();
            }
        } catch (InterruptedException e) {
            throw Pause.cancelled();
        }
        try (Network.Sequence sequence = network.begin()) {
            listener.reading();
            // The prompt is read once: every candidate starts again at its end.
            float[] first = sequence.feedPrompt(prompt, listener::reading);
            var seeds = new SplittableRandom(request.seed());
            for (int candidate = 0; candidate < request.candidates(); candidate++) {
                RandomGenerator random = seeds.split();
                Tokenizer.Decoder decoder = tokenizer.decoderAfter(prompt);
                var text = new StoppableText(request.stop());
                var counts = new HashMap<Integer, Integer>();
                float[] logits = first;
                for (int length = 1; ; length++) {
                    int token = request.sampling().draw(logits, prompt, counts, random);
                    counts.merge(token, 1, Integer::sum);
                    // A special token is no part of the text, but can be named as a stopping word.
                    Optional<String> special = tokenizer.special(token);
                    boolean ended = (endTokens.contains(token) && !request.ignoreEnd())
                            || special.filter(request.stop()::contains).isPresent();
                    String piece = ended || special.isPresent() ? "" : decoder.add(token);
                    if (ended || length == request.maxTokens()) {
                        piece += decoder.flush();
                    }
                    text.append(piece);
                    String finish = ended || text.stopped() ? "stop" : length == request.maxTokens() ? "length" : null;
                    listener.step(new Step(
                            candidate,
                            text.release(finish != null),
                            new Candidate.Token(piece, Sampling.logProbability(logits, token)),
                            finish));
                    if (finish != null) {
                        break;
                    }
                    logits = sequence.feed(new int[] {token}, prompt.length + length - 1);
                }
            }
        } finally {
            places.release();
        }
    }
}
