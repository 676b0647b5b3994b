package dev.paddock.services.inference;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.paddock.model.load.MetricSample;
import dev.paddock.model.load.Sample;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Asks whether a server works. Each answer is the reason why it does not, if it does not. */
public final class ServerProbe {
    private static final Duration HEALTH_TIMEOUT = Duration.ofSeconds(5);
    private static final Set<String> TOKEN_COUNTERS =
            Set.of("prompt_tokens_total", "generation_tokens_total", "tokens_predicted_total");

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
        return health().or(() -> completion(timeout));
    }

    /** The completion alone. */
    public Optional<RequestFailedException> completion(Duration timeout) {
        return failureOf(() -> oneToken.accept(Deadline.in(timeout)));
    }

    /**
     * Those of its metrics that have these bare names.
     *
     * @throws RequestFailedException if it gives none
     */
    public List<MetricSample> scrape(Set<String> wanted) {
        return MetricsText.parse(new String(server.get("metrics", Deadline.in(HEALTH_TIMEOUT)), UTF_8), wanted);
    }

    /** The same, but a server is alive that is merely busy with others' requests, or wants a key that we lack. */
    public Optional<RequestFailedException> liveness(Duration timeout) {
        Optional<RequestFailedException> failure = readiness(timeout).filter(found -> !found.keyRefused());
        if (failure.filter(found -> found.outcome() == Sample.Outcome.TIMEOUT).isEmpty()) {
            return failure;
        }
        List<MetricSample> before = tokenCounters();
        return before.isEmpty()
                ? failure
                : readiness(timeout).filter(_ -> {
                    List<MetricSample> after = tokenCounters();
                    return after.isEmpty() || after.equals(before);
                });
    }

    private List<MetricSample> tokenCounters() {
        return MetricsText.parse(server.metrics(), TOKEN_COUNTERS);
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
