package dev.paddock.services.access;

import dev.paddock.model.access.Token;
import dev.paddock.services.db.Transaction;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The API's tokens, by the digests of their secrets. */
public record TokenTable(Transaction tx) {

    public void add(String digest, Token token) {
        tx.sql()
                .execute(
                        "INSERT INTO tokens (digest, created_at, token) VALUES (?, ?, ?)",
                        digest,
                        tx.now(),
                        StoredToken.COLUMN.write(token));
        tx.changed(Token.TOPIC);
    }

    public Optional<Token> find(String digest) {
        return tx.sql()
                .select("SELECT token FROM tokens WHERE digest = ?", digest)
                .mapTo(String.class)
                .findOne()
                .flatMap(json -> read(digest, json));
    }

    /** The oldest first. */
    public List<Token> all() {
        return List.copyOf(byDigest().values());
    }

    public Map<String, Token> byDigest() {
        record Row(String digest, String token) {}
        tx.lock("tokens");
        var tokens = new LinkedHashMap<String, Token>();
        tx.sql()
                .select("SELECT digest, token FROM tokens ORDER BY created_at, digest")
                .mapTo(Row.class)
                .list()
                .forEach(row -> read(row.digest(), row.token()).ifPresent(token -> tokens.put(row.digest(), token)));
        return tokens;
    }

    /** A token's id is the beginning of its digest. */
    public void replace(Token token) {
        tx.sql()
                .execute(
                        "UPDATE tokens SET token = ? WHERE digest LIKE ?",
                        StoredToken.COLUMN.write(token),
                        token.id() + "%");
        tx.changed(Token.TOPIC);
    }

    /** One that cannot be read lets nobody in. */
    private Optional<Token> read(String digest, String json) {
        return tx.ifReadable(() -> StoredToken.COLUMN.read(json, "the id " + digest.substring(0, Tokens.ID_LENGTH)));
    }
}
