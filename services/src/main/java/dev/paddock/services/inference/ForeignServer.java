package dev.paddock.services.inference;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.latency.LoadPlan;
import dev.paddock.model.prompt.Conversation;
import dev.paddock.model.prompt.FormatPreset;
import dev.paddock.model.spec.GenerationParams;
import dev.paddock.services.secrets.Secrets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Any OpenAI-compatible server. Unless asked for more, it is sent only fields that OpenAI itself defines. */
public final class ForeignServer implements Responder {
    private final ServerConnection server;
    private final @Nullable String model;

    private ForeignServer(ServerConnection server, @Nullable String model) {
        this.server = server;
        this.model = model;
    }

    /**
     * @param url with or without {@code /v1}
     * @param model null for the first that the server lists
     */
    public static ForeignServer at(String url, @Nullable String model, Secrets secrets, Duration timeout) {
        var server = ServerConnection.to(url, Secrets.API_KEY, secrets);
        return new ForeignServer(server, model == null ? firstModel(server, timeout) : model);
    }

    @Override
    public Answer respond(String tag, Conversation conversation, LoadPlan plan) {
        var body = new LinkedHashMap<String, Object>();
        if (model != null) {
            body.put("model", model);
        }
        if (plan.chat()) {
            body.put("messages", messages(tag, conversation));
        } else {
            body.put("prompt", prompt(tag, conversation));
        }
        body.put("max_tokens", requireNonNullElse(plan.outputTokens(), GenerationParams.DEFAULTS.maxOutputTokens()));
        body.put("temperature", GenerationParams.DEFAULTS.temperature());
        if (plan.ignoreEos()) {
            body.put("ignore_eos", true);
        }
        String route = plan.chat() ? "v1/chat/completions" : "v1/completions";
        var deadline = Deadline.in(plan.timeout());
        if (plan.stream()) {
            return server.stream(route, body, deadline);
        }
        byte[] reply = server.postForBytes(route, body, deadline);
        // Making sense of the reply is no part of the server's time.
        long end = System.nanoTime();
        return new Answer(Completion.read(server.json(reply), List.of()).requireText(), end, null, null);
    }

    @Override
    public Optional<Integer> promptTokens(String tag, Conversation conversation, LoadPlan plan) {
        try {
            return Optional.of(server.countTokens(model, prompt(tag, conversation), Deadline.in(plan.timeout())));
        } catch (RequestFailedException e) {
            return Optional.empty();
        }
    }

    /** What a server of unknown make cannot do shows as failed requests. */
    @Override
    public void requireAble(LoadPlan plan) {}

    @Override
    public String metrics() {
        return server.metrics();
    }

    /** A lone message is a prompt of the user's own, and goes as it is. */
    private static String prompt(String tag, Conversation conversation) {
        return tag
                + (conversation.chatHistory().size() == 1 && !hasMemory(conversation)
                        ? conversation.chatHistory().getFirst().message()
                        : FormatPreset.PLAIN.format().render(conversation));
    }

    private static List<Map<String, String>> messages(String tag, Conversation conversation) {
        var messages = new ArrayList<Map<String, String>>();
        BiConsumer<String, String> add =
                (role, text) -> messages.add(Map.of("role", role, "content", (messages.isEmpty() ? tag : "") + text));
        if (hasMemory(conversation)) {
            add.accept("system", (conversation.memory() + "\n" + conversation.prompt()).strip());
        }
        conversation
                .chatHistory()
                .forEach(turn -> add.accept(
                        turn.sender().equals(conversation.botName()) ? "assistant" : "user", turn.message()));
        return messages;
    }

    private static boolean hasMemory(Conversation conversation) {
        return !conversation.prompt().isEmpty()
                || !(conversation.memory().isEmpty()
                        || conversation.memory().equals(Conversation.plain().memory()));
    }

    private static @Nullable String firstModel(ServerConnection server, Duration timeout) {
        try {
            return server.json(server.get("v1/models", Deadline.in(timeout)))
                    .at("/data/0/id")
                    .textValue();
        } catch (RequestFailedException e) {
            // Many servers need no name. If this one is down, the round itself will show it.
            return null;
        }
    }
}
