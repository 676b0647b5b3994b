package dev.paddock.services.access;

import dev.paddock.model.access.Token;
import dev.paddock.services.db.JsonColumn;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The JSON in which the store keeps a {@link Token}. Its keys are released, and never change. */
record StoredToken(
        String id,
        String name,
        Token.Access role,
        int quota,
        @Nullable String target,
        int rate,
        @Nullable Integer maxGpus,
        @Nullable Integer maxReplicas,
        @Nullable List<String> endpoints,
        boolean revoked) {
    static final JsonColumn<Token> COLUMN =
            new JsonColumn<>("token", StoredToken.class, StoredToken::of, StoredToken::value);

    static StoredToken of(Token value) {
        return new StoredToken(
                value.id(),
                value.name(),
                value.role(),
                value.quota(),
                value.target(),
                value.rate(),
                value.maxGpus(),
                value.maxReplicas(),
                value.endpoints(),
                value.revoked());
    }

    Token value() {
        return new Token(
                id,
                name,
                role,
                quota,
                target,
                rate,
                Objects.requireNonNullElse(maxGpus, 1),
                Objects.requireNonNullElse(maxReplicas, 1),
                Objects.requireNonNullElse(endpoints, List.of()),
                revoked);
    }
}
