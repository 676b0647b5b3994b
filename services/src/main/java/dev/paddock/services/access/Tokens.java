package dev.paddock.services.access;

import dev.paddock.model.access.Token;
import dev.paddock.model.problem.NotFoundException;
import dev.paddock.model.text.Digests;
import dev.paddock.model.text.Units;
import dev.paddock.services.db.Store;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.history.EventTable;
import dev.paddock.services.io.Secrets;
import dev.paddock.services.targets.Targets;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Issuing, checking and revoking the API's tokens. A secret is 160 random bits, so a plain digest is enough to keep. */
public final class Tokens {
    private static final int SECRET_BYTES = 20;
    static final int ID_LENGTH = 10;

    /** How long a check is remembered, and so how soon a revocation holds. */
    private static final Duration TRUSTED = Duration.ofSeconds(1);

    public record Issued(Token token, String secret) {}

    private record Checked(Token token, Instant at) {}

    private final Store store;
    private final Targets targets;
    private final String actor;
    private final Map<String, Checked> checked = new ConcurrentHashMap<>();

    public Tokens(Store store, Targets targets, String actor) {
        this.store = store;
        this.targets = targets;
        this.actor = actor;
    }

    /** @param values of {@link Token#FIELDS} */
    public Issued create(String name, Map<String, String> values) {
        byte[] random = new byte[SECRET_BYTES];
        new SecureRandom().nextBytes(random);
        String secret = Secrets.OWN_TOKEN + HexFormat.of().formatHex(random);
        String digest = Digests.sha256(secret);
        Token asked = Token.read(digest.substring(0, ID_LENGTH), name, values);
        // By its full name, or `local` would mean whichever computer takes the request.
        Token token = asked.on(
                asked.target() == null ? null : targets.named(asked.target()).name());
        store.update(tx -> {
            new TokenTable(tx).add(digest, token);
            record(tx, "token created", token);
        });
        return new Issued(token, secret);
    }

    public List<Token> list() {
        return store.read(tx -> new TokenTable(tx).all());
    }

    /** @param which an id, or a name for all of its tokens */
    public List<Token> revoke(String which) {
        return store.write(tx -> {
            List<Token> named = new TokenTable(tx)
                    .all().stream()
                            .filter(token ->
                                    token.id().equals(which) || token.name().equals(which))
                            .toList();
            if (named.isEmpty()) {
                throw new NotFoundException("No token has that id or name. See `paddock token list`.");
            }
            named.stream().filter(token -> !token.revoked()).forEach(token -> {
                new TokenTable(tx).replace(token.revoke());
                record(tx, "token revoked", token);
            });
            return named.stream().map(Token::revoke).toList();
        });
    }

    /** Empty for one that is unknown or revoked. */
    public Optional<Token> check(String secret) {
        String digest = Digests.sha256(secret);
        Instant now = store.now();
        Checked known = checked.get(digest);
        if (known != null && Duration.between(known.at(), now).abs().compareTo(TRUSTED) < 0) {
            return Optional.of(known.token());
        }
        Optional<Token> valid =
                store.read(tx -> new TokenTable(tx).find(digest)).filter(token -> !token.revoked());
        valid.ifPresent(token -> checked.put(digest, new Checked(token, now)));
        return valid;
    }

    /** Whether it has passed a check here before, so that a flood of bad tokens from its address need not shut it out. */
    public boolean familiar(String secret) {
        return checked.containsKey(Digests.sha256(secret));
    }

    private void record(Transaction tx, String event, Token token) {
        new EventTable(tx)
                .add(
                        actor,
                        event,
                        token.target(),
                        token.id() + " of " + token.name() + ", " + Units.word(token.role()));
    }
}
