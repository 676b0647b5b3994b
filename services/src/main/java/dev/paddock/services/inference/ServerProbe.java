package dev.paddock.services.inference;

import dev.paddock.model.load.Sample;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Asks whether a server works. Each answer is the reason why it does not, if it does not. */
public final class ServerProbe {
    private static final Duration HEALTH_TIMEOUT = Duration.ofSeconds(5);
    private static final Pattern TOKEN_COUNTER =
            Pattern.compile("(?:vllm|llamacpp):(?:(?:prompt|generation)_tokens|tokens_predicted)_total\\b.*");

    private final ServerConnection server;
    private final String healthPath;
    private final Consumer<Deadline> oneToken;

    ServerProbe(ServerConnection server, String healthPath, Consumer<Deadline> oneToken) {
        this.server = server;
        this.healthPath = healthPath;
        this.oneToken = oneToken;
    }

    /** Its health route, which costs the model nothing, and stays healthy while vLLM's engine hangs. */
    public Optional<RequestFailedException> health() {
        return failureOf(() -> server.get(healthPath, Deadline.in(HEALTH_TIMEOUT)));
    }

    /** That, and a completion of one token. */
    public Optional<RequestFailedException> readiness(Duration timeout) {
        return health().or(() -> failureOf(() -> oneToken.accept(Deadline.in(timeout))));
    }

    /** The same, but a server is alive that is merely busy with others' requests, or wants a key that we lack. */
    public Optional<RequestFailedException> liveness(Duration timeout) {
        Optional<RequestFailedException> failure = readiness(timeout).filter(found -> !found.keyRefused());
        if (failure.filter(found -> found.outcome() == Sample.Outcome.TIMEOUT).isEmpty()) {
            return failure;
        }
        List<String> before = tokenCounters();
        return before.isEmpty()
                ? failure
                : readiness(timeout).filter(_ -> {
                    List<String> after = tokenCounters();
                    return after.isEmpty() || after.equals(before);
                });
    }

    private List<String> tokenCounters() {
        return server.metrics().lines().filter(TOKEN_COUNTER.asMatchPredicate()).toList();
    }

    private static Optional<RequestFailedException> failureOf(Runnable request) {
        try {
            request.run();
            return Optional.empty();
        } catch (RequestFailedException e) {
            return Optional.of(e);
        }
    }
}
