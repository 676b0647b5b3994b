package dev.paddock.model.endpoint;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.fields.Fields;
import dev.paddock.model.prompt.Conversation;
import dev.paddock.model.submission.spec.GenerationParams;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The body of OpenAI's {@code /v1/chat/completions}. What would not be honoured is refused, and never ignored.
 *
 * @param model an endpoint's name or a submission's id
 * @param user who is asking, for an endpoint that keeps each with one member
 */
public record ChatRequest(
        String model,
        Conversation conversation,
        Overrides overrides,
        boolean stream,
        boolean streamUsage,
        @Nullable String user) {
    private static final int MAX_STOPS = 4;
    private static final int MAX_MESSAGES = 2000;

    /** These are taken only with the value that asks for nothing, which some clients always send. */
    private static final Map<String, Object> NEUTRAL = Map.of(
            "n",
            1,
            "logprobs",
            false,
            "store",
            false,
            "tools",
            List.of(),
            "tool_choice",
            "none",
            "logit_bias",
            Map.of(),
            "response_format",
            Map.of("type", "text"));

    /** What a caller may set for one reply. What is null stays as it was rated. */
    public record Overrides(
            @Nullable Double temperature,
            @Nullable Double topP,
            @Nullable Double presencePenalty,
            @Nullable Double frequencyPenalty,
            @Nullable Integer maxTokens,
            List<String> stop) {
        /** A reply is never longer than the submission's own limit, and its own stopping words stay. */
        public GenerationParams over(GenerationParams rated) {
            return new GenerationParams(
                    requireNonNullElse(temperature, rated.temperature()),
                    requireNonNullElse(topP, rated.topP()),
                    rated.minP(),
                    rated.topK(),
                    requireNonNullElse(presencePenalty, rated.presencePenalty()),
                    requireNonNullElse(frequencyPenalty, rated.frequencyPenalty()),
                    rated.repetitionPenalty(),
                    stop.isEmpty()
                            ? rated.stoppingWords()
                            : Stream.concat(rated.stoppingWords().stream(), stop.stream())
                                    .toList(),
                    rated.maxInputTokens(),
                    Math.min(rated.maxOutputTokens(), requireNonNullElse(maxTokens, Integer.MAX_VALUE)),
                    rated.bestOf());
        }
    }

    /** @throws InvalidFieldsException with every mistake */
    public static ChatRequest read(Map<?, ?> body) {
        var fields = new Fields(body);
        String model = fields.name("model");
        if (model == null) {
            fields.reject("model", "is required; give an endpoint's name or a submission's id");
        }
        NEUTRAL.forEach((key, nothing) -> {
            Object given = fields.raw(key);
            if (given != null && !given.equals(nothing)) {
                fields.reject(
                        key,
                        "is not supported, since the reply is one text through the submission's formatter; leave it out");
            }
        });
        var request = new ChatRequest(
                requireNonNullElse(model, ""),
                conversation(fields),
                overrides(fields),
                fields.flag("stream", false),
                fields.section("stream_options").flag("include_usage", false),
                fields.name("user"));
        fields.finish("The request");
        return request;
    }

    private static Overrides overrides(Fields fields) {
        List<String> stop = fields.raw("stop") instanceof String word ? List.of(word) : fields.texts("stop", List.of());
        if (stop.size() > MAX_STOPS || stop.contains("")) {
            fields.reject("stop", "must be up to " + MAX_STOPS + " texts that are not empty");
        }
        Integer older = fields.optionalInteger("max_tokens", 1, Integer.MAX_VALUE);
        Integer newer = fields.optionalInteger("max_completion_tokens", 1, Integer.MAX_VALUE);
        return new Overrides(
                fields.optionalNumber("temperature", t -> t >= 0 && t <= 2, "from 0 to 2"),
                fields.optionalNumber("top_p", p -> p > 0 && p <= 1, "above 0, up to 1"),
                fields.optionalNumber("presence_penalty", p -> Math.abs(p) <= 2, "from -2 to 2"),
                fields.optionalNumber("frequency_penalty", p -> Math.abs(p) <= 2, "from -2 to 2"),
                newer == null ? older : newer,
                stop);
    }

    /** System messages are the memory, wherever they stand. */
    private static Conversation conversation(Fields fields) {
        Conversation names = Conversation.opening(fields.text("bot_name", ""), "");
        String user = requireNonNullElse(fields.name("user_name"), names.userName());
        var memory = new StringJoiner("\n");
        var turns = new ArrayList<Conversation.Turn>();
        List<?> messages =
                fields.raw("messages") instanceof List<?> given && given.size() <= MAX_MESSAGES ? given : List.of();
        for (Object item : messages) {
            Map<?, ?> message = item instanceof Map<?, ?> map ? map : Map.of();
            String role = String.valueOf(message.get("role"));
            String text = text(message.get("content"));
            if (text == null
                    || (message.get("tool_calls") instanceof List<?> calls && !calls.isEmpty())
                    || !List.of("system", "developer", "user", "assistant").contains(role)) {
                fields.reject(
                        "messages",
                        "must each have the role system, developer, user or assistant, and only text as content");
                return names;
            }
            if (role.equals("user") || role.equals("assistant")) {
                turns.add(new Conversation.Turn(role.equals("user") ? user : names.botName(), text));
            } else {
                memory.add(text);
            }
        }
        if (user.equals(names.botName())) {
            fields.reject("user_name", "must differ from bot_name");
        } else if (turns.isEmpty() || !turns.getLast().sender().equals(user)) {
            fields.reject("messages", "must be a list of up to " + MAX_MESSAGES + " that ends with one of the user's");
        }
        return new Conversation(names.botName(), user, memory.toString(), "", turns);
    }

    /** Null unless it is a text, or a list of parts that are all text. */
    private static @Nullable String text(@Nullable Object content) {
        if (!(content instanceof List<?> parts)) {
            return content instanceof String text ? text : null;
        }
        var joined = new StringJoiner("\n");
        for (Object part : parts) {
            if (!(part instanceof Map<?, ?> map && map.get("text") instanceof String text)) {
                return null;
            }
            joined.add(text);
        }
        return joined.toString();
    }
}
