package dev.paddock.model.prompt;

import java.util.Map;

/**
 * The prompt format that a model's authors ship with it.
 *
 * @param source in Jinja
 * @param specialTokens by the names that the template knows them by, such as {@code bos_token}
 */
public record ChatTemplate(String source, Map<String, String> specialTokens) {
    public ChatTemplate {
        specialTokens = Map.copyOf(specialTokens);
    }

    /** Empty text if there is none. */
    public String beginning() {
        return specialTokens.getOrDefault("bos_token", "");
    }
}
