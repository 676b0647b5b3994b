package dev.paddock.model.prompt;

import static java.util.stream.Collectors.joining;

import dev.paddock.model.text.Escapes;
import dev.paddock.model.text.Units;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One part of a formatter: text with {@code {placeholders}}, where a doubled brace is a brace. */
public enum Template {
    MEMORY("memory"),
    PROMPT("prompt"),
    BOT("message"),
    USER("message"),
    RESPONSE(null);

    private static final Pattern TOKEN = Pattern.compile("\\{\\{|}}|\\{([^{}]*)}|[{}]");

    private final @Nullable String content;

    Template(@Nullable String content) {
        this.content = content;
    }

    /** The spec's name for this template, such as {@code bot_template}. */
    public String key() {
        return Units.word(this) + "_template";
    }

    /** Why {@code template} cannot serve as this part, if it cannot. */
    public Optional<String> mistakeIn(String template) {
        var allowed = values(Conversation.plain(), "").keySet();
        Matcher token = TOKEN.matcher(template);
        while (token.find()) {
            String name = token.group(1);
            if (token.group().length() == 1) {
                return Optional.of("has a lone " + token.group() + " at character " + (token.start() + 1)
                        + "; double it to mean a brace");
            }
            if (name != null && !allowed.contains(name)) {
                return Optional.of("has the unknown placeholder " + Escapes.escape(token.group()) + "; use "
                        + allowed.stream().map(known -> "{" + known + "}").collect(joining(", ")));
            }
        }
        return Optional.empty();
    }

    /** Fills the template in one pass, so that braces in the content stay text. */
    String fill(String template, Conversation conversation, String text) {
        var values = values(conversation, text);
        return TOKEN.matcher(template)
                .replaceAll(token -> Matcher.quoteReplacement(
                        token.group(1) == null
                                ? token.group().substring(0, 1)
                                : values.getOrDefault(token.group(1), token.group())));
    }

    private Map<String, String> values(Conversation conversation, String text) {
        var values = new LinkedHashMap<String, String>();
        values.put("bot_name", conversation.botName());
        values.put("user_name", conversation.userName());
        if (content != null) {
            values.put(content, text);
        }
        return values;
    }
}
