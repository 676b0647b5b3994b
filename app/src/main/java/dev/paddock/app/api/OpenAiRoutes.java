package dev.paddock.app.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.paddock.model.access.Token;
import dev.paddock.model.endpoint.ChatRequest;
import dev.paddock.services.io.Json;
import dev.paddock.services.routing.Router;
import io.javalin.http.HttpStatus;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The routes that OpenAI's clients know. */
record OpenAiRoutes(Router router) {
    static final String PREFIX = "/v1/";

    List<Route> all() {
        return List.of(
                Route.post(PREFIX + "chat/completions", this::complete, Token.Access.CLIENT),
                Route.get(PREFIX + "models", this::models, Token.Access.CLIENT),
                Route.get(PREFIX + "models/{model}", this::model, Token.Access.CLIENT));
    }

    /** @param field the one that is wrong, if one is */
    static ObjectNode error(HttpStatus status, String message, @Nullable String field) {
        ObjectNode body = Json.MAPPER.createObjectNode();
        body.putObject("error")
                .put("message", message)
                .put("type", status.getCode() < 500 ? "invalid_request_error" : "server_error")
                .put("param", field)
                .put(
                        "code",
                        switch (status) {
                            case NOT_FOUND -> "model_not_found";
                            case UNAUTHORIZED -> "invalid_api_key";
                            case TOO_MANY_REQUESTS -> "rate_limit_exceeded";
                            default -> null;
                        });
        return body;
    }

    private Object complete(Call call) {
        ChatRequest request = ChatRequest.read(call.document());
        if (!call.mayCall(request.model())) {
            throw Router.unknown(request.model());
        }
        var reply = new ChatCompletion(call.http, request.streamUsage());
        if (!request.stream()) {
            return reply.whole(router.answer(request, null));
        }
        try {
            reply.stream(listener -> router.answer(request, listener));
        } catch (UncheckedIOException _) {
            // The caller has left, and with that the request to the model has been dropped.
        }
        return Route.STREAMED;
    }

    private Object models(Call call) {
        return Map.of(
                "object",
                "list",
                "data",
                router.models().stream()
                        .filter(call::mayCall)
                        .map(OpenAiRoutes::entry)
                        .toList());
    }

    private Object model(Call call) {
        String name = call.http.pathParam("model");
        return router.models().stream()
                .filter(known -> known.equals(name) && call.mayCall(name))
                .findFirst()
                .map(OpenAiRoutes::entry)
                .orElseThrow(() -> Router.unknown(name));
    }

    private static Map<String, Object> entry(String name) {
        return Map.of("id", name, "object", "model", "created", 0, "owned_by", "paddock");
    }
}
