package dev.paddock.services.access;

import dev.paddock.model.access.Token;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.io.Json;
import java.util.List;
import java.util.Optional;

/** The API's tokens, by the digests of their secrets. */
public final class TokenTable {
    private final Transaction tx;

    public TokenTable(Transaction tx) {
        this.tx = tx;
    }

    public void add(String digest, Token token) {
        tx.sql.execute("INSERT INTO tokens VALUES (?, ?, ?)", digest, tx.millis(), Json.write(token));
    }

    public Optional<Token> find(String digest) {
        return tx.sql
                .select("SELECT token FROM tokens WHERE digest = ?", digest)
                .map((row, _) -> Json.read(row.getString(1), Token.class))
                .findOne();
    }

    /** The oldest first. */
    public List<Token> all() {
        return tx.sql
                .select("SELECT token FROM tokens ORDER BY created_at, digest")
                .map((row, _) -> Json.read(row.getString(1), Token.class))
                .list();
    }

    /** A token's id is the beginning of its digest. */
    public void replace(Token token) {
        tx.sql.execute("UPDATE tokens SET token = ? WHERE digest LIKE ?", Json.write(token), token.id() + "%");
    }
}
