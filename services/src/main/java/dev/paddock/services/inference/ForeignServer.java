package dev.paddock.services.inference;

import dev.paddock.model.prompt.Conversation;
import dev.paddock.model.prompt.FormatPreset;
import dev.paddock.model.spec.GenerationParams;
import dev.paddock.services.secrets.Secrets;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Any OpenAI-compatible server. It is sent only fields that OpenAI itself defines. */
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
    public TokenUsage respond(Conversation conversation, Duration timeout) {
        var body = new LinkedHashMap<String, Object>();
        if (model != null) {
            body.put("model", model);
        }
        body.put("prompt", FormatPreset.PLAIN.format().render(conversation));
        body.put("max_tokens", GenerationParams.DEFAULTS.maxOutputTokens());
        body.put("temperature", GenerationParams.DEFAULTS.temperature());
        return Completion.read(server.post("v1/completions", body, Deadline.in(timeout)), List.of())
                .requireText();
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
