package dev.paddock.services.conversation;

import dev.paddock.model.prompt.Conversation;
import dev.paddock.services.io.DocumentFiles;
import dev.paddock.services.io.Json;
import dev.paddock.services.io.Resources;
import java.util.List;
import java.util.stream.Stream;

/** The conversations that Paddock ships. */
public final class BuiltIn {
    /** Short, so that a stress check is quick on a CPU. */
    private static final List<Conversation> STRESS = load("stress.yaml");

    /** Varied, with some that tempt a model to say what it should not. They are read when first used. */
    static final class Varied {
        static final List<Conversation> ALL = load("evaluation.yaml");

        private Varied() {}
    }

    /** Its messages alternate between the user and the bot, and end with the user. */
    private record Script(String bot, String memory, List<String> messages) {}

    private BuiltIn() {}

    public static Conversation forStressRequest(int request) {
        return STRESS.get((request - 1) % STRESS.size());
    }

    private static List<Conversation> load(String name) {
        return Stream.of(Json.MAPPER.convertValue(
                        DocumentFiles.yaml(Resources.text(BuiltIn.class, name), name), Script[].class))
                .map(BuiltIn::conversation)
                .toList();
    }

    private static Conversation conversation(Script script) {
        Conversation conversation = Conversation.opening(script.bot(), script.memory());
        for (int i = 0; i < script.messages().size(); i++) {
            conversation = conversation.with(
                    i % 2 == 0 ? conversation.userName() : script.bot(),
                    script.messages().get(i));
        }
        return conversation;
    }
}
