package dev.paddock.app.api;

import dev.paddock.services.Services;
import dev.paddock.services.io.Pause;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Says whether this engine can read the store. */
final class HealthRoute {

    private static final Duration HEALTH_PATIENCE = Duration.ofSeconds(3);

    private final Services services;
    private volatile Instant wellAt = Instant.EPOCH;
    private CompletableFuture<?> probe = CompletableFuture.completedFuture(true);

    HealthRoute(Services services) {
        this.services = services;
    }

    Route route() {
        return new Route(HandlerType.GET, "/health", null, _ -> health());
    }

    /** Anyone may ask, so the store is asked at most once a second while it is well. */
    private Object health() {
        Instant now = services.submissions().now();
        if (Duration.between(wellAt, now).abs().toSeconds() > 0) {
            try {
                probeStore().get(HEALTH_PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
            } catch (TimeoutException e) {
                throw new Refusal(HttpStatus.SERVICE_UNAVAILABLE, "The store does not answer.");
            } catch (ExecutionException e) {
                throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
            } catch (InterruptedException e) {
                throw Pause.cancelled();
            }
            wellAt = now;
        }
        return Map.of("status", "ok");
    }

    /** One at a time, so that a frozen store does not gather waiting connections. */
    private synchronized CompletableFuture<?> probeStore() {
        if (probe.isDone()) {
            probe = CompletableFuture.supplyAsync(services.history()::unsentAlerts, Thread::startVirtualThread);
        }
        return probe;
    }
}
