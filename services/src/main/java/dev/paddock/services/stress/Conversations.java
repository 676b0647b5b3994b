package dev.paddock.services.stress;

import dev.paddock.model.prompt.Conversation;
import dev.paddock.services.files.DocumentFiles;
import dev.paddock.services.files.Json;
import dev.paddock.services.files.Resources;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** The built-in conversations that stress requests are made of. */
public final class Conversations {
    private record Script(String bot, String memory, List<String> messages) {}

    private static final List<Script> SCRIPTS = List.of(Json.MAPPER.convertValue(
            DocumentFiles.yaml(Resources.text(Conversations.class, "conversations.yaml"), "conversations.yaml"),
            Script[].class));

    private Conversations() {}

    public static Conversation forRequest(int request) {
        Script script = SCRIPTS.get((request - 1) % SCRIPTS.size());
        // A different start each time, so that a server's prefix cache does not flatter the result.
        String memory = "(Day " + ThreadLocalRandom.current().nextInt(1000, 10_000) + ") " + script.memory();
        var conversation = new Conversation(script.bot(), "User", memory, "", List.of());
        for (int i = 0; i < script.messages().size(); i++) {
            conversation = conversation.with(
                    i % 2 == 0 ? conversation.userName() : script.bot(),
                    script.messages().get(i));
        }
        return conversation;
    }
}
