package dev.paddock.services.conversation;

import dev.paddock.model.prompt.Conversation;
import dev.paddock.model.subject.Topic;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.db.WorkspaceTable;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jspecify.annotations.Nullable;

/** The conversations that the user has brought. */
public record ConversationTable(Transaction tx) {
    private static final String FILE_NAME = "conversations_file";

    /** @param fileName null, with no conversations, to go back to the built-in ones */
    public void replace(@Nullable String fileName, List<Conversation> conversations) {
        tx.lock("conversations");
        new WorkspaceTable(tx).setPreference(FILE_NAME, fileName);
        tx.sql().execute("DELETE FROM conversations");
        PreparedBatch rows = tx.sql().prepareBatch("INSERT INTO conversations (position, conversation) VALUES (?, ?)");
        conversations.forEach(
                conversation -> rows.add(rows.size(), StoredConversation.COLUMN.write(conversation, tx.secrets())));
        rows.execute();
        tx.changed(Topic.EVALUATORS);
    }

    public Optional<String> fileName() {
        return new WorkspaceTable(tx).preference(FILE_NAME);
    }

    public int size() {
        return tx.sql()
                .select("SELECT coalesce(max(position) + 1, 0) FROM conversations")
                .mapTo(int.class)
                .one();
    }

    public List<Conversation> first(int limit) {
        return tx.sql()
                .select("SELECT conversation FROM conversations ORDER BY position LIMIT ?", limit)
                .mapTo(String.class)
                .map(json -> StoredConversation.COLUMN.read(json, "the workspace"))
                .list();
    }

    public Conversation get(int position) {
        return StoredConversation.COLUMN.read(
                tx.sql()
                        .select("SELECT conversation FROM conversations WHERE position = ?", position)
                        .mapTo(String.class)
                        .one(),
                "the workspace");
    }
}
