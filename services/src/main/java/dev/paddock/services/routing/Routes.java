package dev.paddock.services.routing;

import dev.paddock.model.access.Token;
import dev.paddock.model.endpoint.Member;
import dev.paddock.model.subject.EndpointName;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * All that a request needs to know, as the store last had it.
 *
 * @param endpoints those that engines serve, by name
 * @param backends by the submission's id
 * @param tokens those that are valid, by the digests of their secrets
 */
record Routes(Map<String, Route> endpoints, Map<String, Backend> backends, Map<String, Token> tokens) {
    static final Routes NONE = new Routes(Map.of(), Map.of(), Map.of());

    /** @param endpoint null for a submission that is called by its id */
    record Route(@Nullable EndpointName endpoint, boolean sticky, List<Member> members) {}

    Optional<Route> find(String model) {
        return Optional.ofNullable(endpoints.get(model))
                .or(() -> Optional.ofNullable(backends.get(model))
                        .map(backend -> new Route(null, false, List.of(new Member(backend.submission.id(), 1)))));
    }
}
