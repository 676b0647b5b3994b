package dev.paddock.app.api;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.access.Token;
import dev.paddock.model.text.Units;
import dev.paddock.services.access.Tokens;
import dev.paddock.services.routing.Router;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.TimeMeter;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** Decides who gets in: by token, role and rate. */
final class Authenticator {
    /** Bad tokens a second from all strangers together, since each costs a look at the store. */
    private static final int STRANGERS_RATE = 50;

    /** How many seconds' worth may come at once. */
    private static final int BURST = 2;

    private final Tokens tokens;

    private final Router router;
    private final Map<String, Bucket> buckets = new ConcurrentHashMap<>();
    private final Bucket strangers;
    private final TimeMeter clock;

    Authenticator(Tokens tokens, Router router, InstantSource time) {
        this.tokens = tokens;
        this.router = router;
        clock = new TimeMeter() {
            @Override
            public long currentTimeNanos() {
                return TimeUnit.MILLISECONDS.toNanos(time.millis());
            }

            @Override
            public boolean isWallClockBased() {
                return true;
            }
        };
        strangers = bucket(STRANGERS_RATE);
    }

    /** @throws Refusal with the reason */
    Token admit(Context http, Set<Token.Access> roles) {
        String header = requireNonNullElse(http.header("Authorization"), "");
        String secret = header.regionMatches(true, 0, "Bearer ", 0, 7)
                ? header.substring(7).strip()
                : "";
        // A caller of a model must never wait on the store, so it is checked against the router's copy of the tokens.
        boolean serving = roles.contains(Token.Access.CLIENT);
        Optional<Token> copied = serving ? router.token(secret) : Optional.empty();
        boolean familiar = serving ? copied.isPresent() : tokens.familiar(secret);
        if (!familiar) {
            take(strangers, http, "There are too many requests with unknown tokens.");
        }
        Token token = (serving ? copied.or(() -> issuedJustNow(secret)) : tokens.check(secret)).orElseThrow(() -> {
            http.header("WWW-Authenticate", "Bearer");
            return new Refusal(
                    HttpStatus.UNAUTHORIZED,
                    "The token is missing, unknown or revoked. Send `Authorization: Bearer TOKEN`; `paddock token create` issues one.");
        });
        if (!familiar) {
            strangers.addTokens(1);
        }
        take(
                buckets.computeIfAbsent(token.id(), _ -> bucket(token.rate())),
                http,
                "This token may send " + Units.count(token.rate(), "request") + " a second.");
        if (token.role() != Token.Access.ADMIN && !roles.contains(token.role())) {
            throw new Refusal(
                    HttpStatus.FORBIDDEN,
                    "A " + Units.word(token.role()) + "'s token cannot use this route. Ask for one with another role.");
        }
        return token;
    }

    private Optional<Token> issuedJustNow(String secret) {
        router.catchUp();
        return router.token(secret);
    }

    private static void take(Bucket bucket, Context http, String limit) {
        if (!bucket.tryConsume(1)) {
            http.header("Retry-After", "1");
            throw new Refusal(HttpStatus.TOO_MANY_REQUESTS, limit + " Wait, and send it again.");
        }
    }

    private Bucket bucket(int rate) {
        return Bucket.builder()
                .withCustomTimePrecision(clock)
                .addLimit(limit -> limit.capacity((long) BURST * rate).refillGreedy(rate, Duration.ofSeconds(1)))
                .build();
    }
}
