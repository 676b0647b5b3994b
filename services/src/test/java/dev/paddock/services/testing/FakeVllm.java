package dev.paddock.services.testing;

import static java.util.stream.Collectors.joining;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;

/** Counts as vLLM does whatever a test says that it has served. */
public final class FakeVllm extends LoopbackServer {
    private static final List<Double> BOUNDS = List.of(0.5, 1.0, 2.5, 5.0, Double.POSITIVE_INFINITY);

    /** The method, the path and any key of each request. */
    public final List<String> asked = new CopyOnWriteArrayList<>();

    public volatile int running;
    public volatile boolean healthy = true;
    public volatile boolean metrics = true;

    /** If set, every route answers 404 with this. */
    public volatile String lastWords;

    /** Its health route and its metrics go on answering. */
    public volatile boolean frozen;

    private final List<Double> latencies = new CopyOnWriteArrayList<>();
    private final AtomicInteger errors = new AtomicInteger();

    public FakeVllm() {
        on("/", exchange -> {
            String path = exchange.getRequestURI().getPath();
            asked.add(exchange.getRequestMethod() + " " + path
                    + Optional.ofNullable(exchange.getRequestHeaders().getFirst("Authorization"))
                            .map(key -> " " + key)
                            .orElse(""));
            if (frozen && path.endsWith("completions")) {
                hold(new CountDownLatch(1));
            }
            if (lastWords != null) {
                reply(exchange, 404, lastWords);
                return;
            }
            reply(
                    exchange,
                    healthy && (metrics || !path.equals("/metrics")) ? 200 : 503,
                    switch (path) {
                        case "/metrics" -> metrics();
                        case "/v1/completions" -> Map.of("choices", List.of(Map.of("text", "a")));
                        default -> Map.of();
                    });
        });
    }

    /** Each makes ten tokens. */
    public void serve(int requests, double seconds) {
        latencies.addAll(Collections.nCopies(requests, seconds));
    }

    public void fail(int requests) {
        errors.addAndGet(requests);
    }

    public void restart() {
        latencies.clear();
        errors.set(0);
    }

    private String metrics() {
        return """
        # TYPE vllm:request_success_total counter
        vllm:request_success_total{engine="0",finished_reason="stop",model_name="m"} %d.0
        vllm:request_success_total{engine="0",finished_reason="error",model_name="m"} %d.0
        vllm:generation_tokens_total{engine="0",model_name="m"} %d.0
        vllm:num_requests_running{engine="0",model_name="m"} %d.0
        """.formatted(latencies.size(), errors.get(), 10 * latencies.size(), running)
                + BOUNDS.stream()
                        .map(bound -> "vllm:e2e_request_latency_seconds_bucket{le=\""
                                + (bound.isInfinite() ? "+Inf" : bound) + "\"} "
                                + latencies.stream()
                                        .filter(seconds -> seconds <= bound)
                                        .count() + "\n")
                        .collect(joining());
    }
}
