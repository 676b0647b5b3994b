package dev.paddock.app.api;

import dev.paddock.model.access.Token;
import io.javalin.http.HandlerType;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One operation of the API.
 *
 * @param roles those that may use it besides an admin; null if it needs no token
 */
record Route(HandlerType method, String path, @Nullable Set<Token.Access> roles, Function<Call, Object> answer) {
    /** What a route answers with that has written its reply itself. */
    static final Object STREAMED = new Object();

    static Route get(String path, Function<Call, Object> answer, Token.Access... roles) {
        return new Route(HandlerType.GET, path, Set.of(roles), answer);
    }

    static Route post(String path, Function<Call, Object> answer, Token.Access... roles) {
        return new Route(HandlerType.POST, path, Set.of(roles), answer);
    }
}
