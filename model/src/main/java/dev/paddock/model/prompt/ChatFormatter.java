package dev.paddock.model.prompt;

import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.prompt.jinja.JinjaTemplate;
import dev.paddock.model.prompt.jinja.TemplateException;
import dev.paddock.model.text.Sentences;
import java.time.InstantSource;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.BooleanSupplier;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives a conversation to a model's own chat template, in the roles that the template takes. */
public final class ChatFormatter implements Formatter {
    private static final String SYSTEM = "system";
    private static final String USER = "user";
    private static final String ASSISTANT = "assistant";

    private final ChatTemplate template;
    private final JinjaTemplate jinja;
    private final boolean byMessage;
    private final InstantSource clock;
    private final BooleanSupplier serverAddsBeginning;
    private final boolean takesSystem;
    private final boolean takesOpeningReply;

    /**
     * @param byMessage whether history is dropped in whole messages
     * @param serverAddsBeginning whether the server puts the token that begins a text before every prompt, which must not come twice
     * @throws BadInputException if the template cannot be used
     */
    public ChatFormatter(
            ChatTemplate template, boolean byMessage, InstantSource clock, BooleanSupplier serverAddsBeginning) {
        this.template = template;
        this.byMessage = byMessage;
        this.clock = clock;
        this.serverAddsBeginning = serverAddsBeginning;
        try {
            jinja = new JinjaTemplate(template.source());
            if (!shows(USER)) {
                throw unusable("it leaves the user's message out");
            }
        } catch (TemplateException e) {
            throw unusable(e.getMessage());
        }
        takesSystem = takes(SYSTEM, USER);
        takesOpeningReply = takesSystem ? takes(SYSTEM, ASSISTANT, USER) : takes(ASSISTANT, USER);
    }

    @Override
    public String render(Conversation conversation) {
        try {
            String text = apply(messages(conversation));
            String beginning = template.beginning();
            return !beginning.isEmpty() && text.startsWith(beginning) && serverAddsBeginning.getAsBoolean()
                    ? text.substring(beginning.length())
                    : text;
        } catch (TemplateException e) {
            throw unusable(e.getMessage());
        }
    }

    @Override
    public Prompt fit(Conversation conversation, int maxInputTokens, ToIntFunction<String> tokenizer) {
        String whole = render(conversation);
        int tokens = tokenizer.applyAsInt(whole);
        if (tokens <= maxInputTokens / 2) {
            return new Prompt(whole, tokens, false);
        }
        String text =
                render(new ConversationFitter(maxInputTokens, byMessage, kept -> tokenizer.applyAsInt(render(kept)))
                        .fit(conversation));
        return text.equals(whole)
                ? new Prompt(whole, tokens, false)
                : new Prompt(text, tokenizer.applyAsInt(text), true);
    }

    /** Many templates insist that the roles alternate, beginning with the user's, and some have no system message. */
    private List<Map<String, String>> messages(Conversation conversation) {
        var setting = new StringJoiner("\n");
        if (!conversation.memory().isBlank()) {
            setting.add("You are " + conversation.botName() + ". " + conversation.memory());
        }
        if (!conversation.prompt().isBlank()) {
            setting.add(conversation.prompt());
        }
        var turns = new ArrayList<Map<String, String>>();
        for (Conversation.Turn turn : conversation.chatHistory()) {
            boolean fromBot = turn.sender().equals(conversation.botName());
            if (fromBot && turns.isEmpty() && !takesOpeningReply) {
                setting.add(turn.sender() + ": " + turn.message());
            } else {
                append(turns, fromBot ? ASSISTANT : USER, turn.message());
            }
        }
        var messages = new ArrayList<Map<String, String>>();
        if (setting.length() > 0) {
            append(messages, takesSystem ? SYSTEM : USER, setting.toString());
        }
        turns.forEach(turn -> append(messages, turn.getOrDefault("role", ""), turn.getOrDefault("content", "")));
        if (messages.stream().noneMatch(message -> USER.equals(message.get("role")))) {
            append(messages, USER, "");
        }
        return messages;
    }

    private static void append(List<Map<String, String>> messages, String role, String content) {
        boolean continues =
                !messages.isEmpty() && role.equals(messages.getLast().get("role"));
        messages.add(message(role, continues ? messages.removeLast().get("content") + "\n\n" + content : content));
    }

    private static Map<String, String> message(String role, String content) {
        // In this order, for a template that prints a whole message.
        var message = new LinkedHashMap<String, String>();
        message.put("role", role);
        message.put("content", content);
        return message;
    }

    private boolean takes(String... roles) {
        try {
            return shows(roles);
        } catch (TemplateException _) {
            return false;
        }
    }

    /** Some templates drop a role that they do not know, and say nothing. */
    private boolean shows(String... roles) {
        String text = apply(Stream.of(roles)
                .map(role -> message(role, "words of the " + role + " role"))
                .toList());
        return Stream.of(roles).allMatch(role -> text.contains("words of the " + role + " role"));
    }

    private String apply(List<Map<String, String>> messages) {
        return jinja.renderChat(
                messages, template.specialTokens(), LocalDateTime.ofInstant(clock.instant(), ZoneOffset.UTC));
    }

    private static BadInputException unusable(@Nullable String why) {
        return new BadInputException("The model's chat template cannot be used: " + Sentences.of(why, 300));
    }
}
