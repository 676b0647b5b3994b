package dev.paddock.model.prompt;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/**
 * A submission's {@code formatter}: the templates that turn a conversation into a prompt.
 *
 * @param chatTemplate whether the model's own template takes their place, and they are empty
 */
public record PromptFormat(
        String memoryTemplate,
        String promptTemplate,
        String botTemplate,
        String userTemplate,
        String responseTemplate,
        boolean truncateByMessage,
        boolean chatTemplate)
        implements Formatter {
    public PromptFormat(
            String memory, String prompt, String bot, String user, String response, boolean truncateByMessage) {
        this(memory, prompt, bot, user, response, truncateByMessage, false);
    }

    public static PromptFormat ofChatTemplate(boolean truncateByMessage) {
        return new PromptFormat("", "", "", "", "", truncateByMessage, true);
    }

    public static PromptFormat of(Function<Template, String> template, boolean truncateByMessage) {
        return new PromptFormat(
                template.apply(Template.MEMORY),
                template.apply(Template.PROMPT),
                template.apply(Template.BOT),
                template.apply(Template.USER),
                template.apply(Template.RESPONSE),
                truncateByMessage);
    }

    public String template(Template part) {
        return switch (part) {
            case MEMORY -> memoryTemplate;
            case PROMPT -> promptTemplate;
            case BOT -> botTemplate;
            case USER -> userTemplate;
            case RESPONSE -> responseTemplate;
        };
    }

    @Override
    public Prompt fit(Conversation conversation, int maxInputTokens, ToIntFunction<String> tokenizer) {
        return PromptFitter.fit(this, conversation, maxInputTokens, tokenizer);
    }

    @Override
    public String render(Conversation conversation) {
        return body(conversation) + fill(Template.RESPONSE, conversation, "");
    }

    /** The conversation with the bot's reply as its last turn. */
    public String renderWith(Conversation conversation, String reply) {
        return body(conversation.with(conversation.botName(), reply));
    }

    public Map<String, Object> toDocument() {
        var document = new LinkedHashMap<String, Object>();
        if (chatTemplate) {
            document.put("chat_template", true);
        } else {
            for (Template part : Template.values()) {
                document.put(part.key(), template(part));
            }
        }
        document.put("truncate_by_message", truncateByMessage);
        return document;
    }

    String fill(Template part, Conversation conversation, String text) {
        return part.fill(template(part), conversation, text);
    }

    String fill(Conversation conversation, Conversation.Turn turn, String message) {
        return fill(turn.sender().equals(conversation.botName()) ? Template.BOT : Template.USER, conversation, message);
    }

    private String body(Conversation conversation) {
        return fill(Template.MEMORY, conversation, conversation.memory())
                + fill(Template.PROMPT, conversation, conversation.prompt())
                + conversation.chatHistory().stream()
                        .map(turn -> fill(conversation, turn, turn.message()))
                        .collect(joining());
    }
}
