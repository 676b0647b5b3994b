package dev.paddock.services.submission;

import dev.paddock.model.prompt.ChatTemplate;
import dev.paddock.services.db.JsonColumn;
import java.util.Map;

/** The JSON in which the store keeps a {@link ChatTemplate}. Its keys are released, and never change. */
record StoredChatTemplate(String source, Map<String, String> specialTokens) {
    static final JsonColumn<ChatTemplate> COLUMN = new JsonColumn<>(
            "chat template",
            StoredChatTemplate.class,
            value -> new StoredChatTemplate(value.source(), value.specialTokens()),
            stored -> new ChatTemplate(stored.source, stored.specialTokens));
}
