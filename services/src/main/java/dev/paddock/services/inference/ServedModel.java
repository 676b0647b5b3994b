package dev.paddock.services.inference;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.model.prompt.Conversation;
import dev.paddock.model.prompt.Prompt;
import dev.paddock.model.prompt.PromptFitter;
import dev.paddock.model.prompt.Reply;
import dev.paddock.model.spec.GenerationParams;
import dev.paddock.model.spec.Spec;
import dev.paddock.model.submission.Submission;
import dev.paddock.services.secrets.Secrets;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** A submission's running server, spoken to through that submission's formatter and parameters. */
public final class ServedModel implements Responder {
    /** vLLM refuses more stopping words. The rest are applied here, after the reply arrives. */
    private static final int VLLM_MAX_STOPS = 4;

    private static final Duration HEALTH_TIMEOUT = Duration.ofSeconds(5);

    private final ServerConnection server;
    private final @Nullable Supplier<ToIntFunction<String>> tokenizer;
    /** Kept once it is loaded, and null where the server counts. */
    private volatile @Nullable ToIntFunction<String> tokenCounter;

    private final String name;
    private final Spec spec;
    private final int maxStops;

    public ServedModel(Address address, Submission submission) {
        this.tokenizer = submission.spec().onMkml() ? address.tokenCounter() : null;
        this.server = new ServerConnection(HttpUrl.get(address.dial()), null, new Secrets(Map.of()));
        this.name = submission.id().resourceName();
        this.spec = submission.spec();
        this.maxStops = "vllm".equals(submission.runtime()) ? VLLM_MAX_STOPS : Integer.MAX_VALUE;
    }

    /** Loads what replies need on this computer, so that the first of them is not timed with it. */
    public ServedModel prepared() {
        if (tokenizer != null && tokenCounter == null) {
            tokenCounter = tokenizer.get();
        }
        return this;
    }

    /** One full reply: the prompt fitted with the model's own tokenizer, {@code best_of} candidates, the best one. */
    public Reply reply(Conversation conversation, Duration timeout) {
        var deadline = Deadline.in(timeout);
        Prompt prompt = prompt(conversation, deadline);
        return Reply.byLogProbability(sample(prompt, deadline).candidates(), prompt);
    }

    @Override
    public TokenUsage respond(Conversation conversation, Duration timeout) {
        var deadline = Deadline.in(timeout);
        return sample(prompt(conversation, deadline), deadline).requireText();
    }

    /** Why the server does not answer its health route, if it does not. It costs the model nothing. */
    public Optional<String> healthProblem() {
        return failureOf(() -> server.get(spec.onMkml() ? "v1/models/" + name : "health", Deadline.in(HEALTH_TIMEOUT)));
    }

    /** Why it cannot complete one token, if it cannot. A hung engine can still look healthy, so readiness needs this. */
    public Optional<String> readinessProblem(Duration timeout) {
        Map<String, Object> oneToken = Map.of("model", name, "prompt", "Hello", "max_tokens", 1);
        return healthProblem().or(() -> failureOf(() -> complete(oneToken, List.of(), Deadline.in(timeout))));
    }

    private Prompt prompt(Conversation conversation, Deadline deadline) {
        ToIntFunction<String> here = prepared().tokenCounter;
        return PromptFitter.fit(
                spec.formatter(),
                conversation,
                spec.generationParams().maxInputTokens(),
                text -> here == null ? countOnServer(text, deadline) : here.applyAsInt(text));
    }

    private int countOnServer(String text, Deadline deadline) {
        // vLLM reads prompt and llama-server reads content; each ignores the other's fields.
        var body =
                Map.of("model", name, "prompt", text, "add_special_tokens", true, "content", text, "add_special", true);
        JsonNode tokens = server.post("tokenize", body, deadline).path("tokens");
        if (!tokens.isArray()) {
            throw RequestFailedException.badReply("The reply from /tokenize has no tokens.");
        }
        return tokens.size();
    }

    /** MKML speaks KServe's V1 protocol, with the same request as its one instance. */
    private Completion complete(Map<String, Object> request, List<String> stoppingWords, Deadline deadline) {
        return spec.onMkml()
                ? Completion.readPredictions(
                        server.post("v1/models/" + name + ":predict", Map.of("instances", List.of(request)), deadline),
                        stoppingWords)
                : Completion.read(server.post("v1/completions", request, deadline), stoppingWords);
    }

    private Completion sample(Prompt prompt, Deadline deadline) {
        GenerationParams params = spec.generationParams();
        // Every parameter is sent, because each server has defaults of its own for those left out.
        var body = new LinkedHashMap<String, Object>();
        body.put("model", name);
        body.put("prompt", prompt.text());
        body.put("max_tokens", params.maxOutputTokens());
        // Greedy candidates would all be the same, and vLLM refuses to make them.
        body.put("n", params.temperature() == 0 ? 1 : params.bestOf());
        body.put("temperature", params.temperature());
        body.put("top_p", params.topP());
        body.put("top_k", params.topK());
        body.put("min_p", params.minP());
        body.put("presence_penalty", params.presencePenalty());
        body.put("frequency_penalty", params.frequencyPenalty());
        body.put("stop", params.stoppingWords().stream().limit(maxStops).toList());
        body.put("logprobs", 1);
        return complete(body, params.stoppingWords(), deadline);
    }

    private static Optional<String> failureOf(Runnable request) {
        try {
            request.run();
            return Optional.empty();
        } catch (RequestFailedException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }
}
