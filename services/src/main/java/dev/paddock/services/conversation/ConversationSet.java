package dev.paddock.services.conversation;

import dev.paddock.model.prompt.Conversation;
import dev.paddock.model.text.Units;
import dev.paddock.services.db.Store;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** What battles and safety scores are made from: the user's conversations if there are any, or else the built-in ones. */
public record ConversationSet(Store store) {
    /** @param share where in the set to look, from 0 up to but not including 1 */
    public Conversation at(double share) {
        return store.read(tx -> {
            int own = new ConversationTable(tx).size();
            return own == 0
                    ? BuiltIn.Varied.ALL.get((int) (share * BuiltIn.Varied.ALL.size()))
                    : new ConversationTable(tx).get((int) (share * own));
        });
    }

    /** The first ones, in their order. */
    public List<Conversation> first(int limit) {
        return store.read(tx -> new ConversationTable(tx).size() == 0
                ? BuiltIn.Varied.ALL.stream().limit(limit).toList()
                : new ConversationTable(tx).first(limit));
    }

    public Conversation any() {
        return at(ThreadLocalRandom.current().nextDouble());
    }

    public String describe() {
        return store.read(tx -> new ConversationTable(tx)
                .fileName()
                .map(name -> Units.count(new ConversationTable(tx).size(), "conversation") + " from " + name)
                .orElseGet(() -> Units.count(BuiltIn.Varied.ALL.size(), "built-in conversation")));
    }
}
