package dev.paddock.services.conversation;

import dev.paddock.model.prompt.Conversation;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.io.Json;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jspecify.annotations.Nullable;

/** The conversations that the user has brought. */
public final class ConversationTable {
    private static final String FILE_NAME = "conversations_file";

    private final Transaction tx;

    public ConversationTable(Transaction tx) {
        this.tx = tx;
    }

    /** @param fileName null, with no conversations, to go back to the built-in ones */
    public void replace(@Nullable String fileName, List<Conversation> conversations) {
        tx.workspace().setPreference(FILE_NAME, fileName);
        tx.sql.execute("DELETE FROM conversations");
        PreparedBatch rows = tx.sql.prepareBatch("INSERT INTO conversations VALUES (?, ?)");
        conversations.forEach(conversation -> rows.add(rows.size(), tx.redactedJson(conversation)));
        rows.execute();
        tx.touchWorkspace();
    }

    public Optional<String> fileName() {
        return tx.workspace().preference(FILE_NAME);
    }

    public int size() {
        return tx.sql
                .select("SELECT coalesce(max(position) + 1, 0) FROM conversations")
                .mapTo(int.class)
                .one();
    }

    public List<Conversation> first(int limit) {
        return tx.sql
                .select("SELECT conversation FROM conversations ORDER BY position LIMIT ?", limit)
                .map((row, _) -> Json.read(row.getString(1), Conversation.class))
                .list();
    }

    public Conversation get(int position) {
        return Json.read(
                tx.sql
                        .select("SELECT conversation FROM conversations WHERE position = ?", position)
                        .mapTo(String.class)
                        .one(),
                Conversation.class);
    }
}
