package dev.paddock.services.monitoring;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.load.Sample;
import dev.paddock.model.monitoring.DeploymentStatus;
import dev.paddock.model.monitoring.Metric;
import dev.paddock.model.monitoring.MetricPoint;
import dev.paddock.model.monitoring.Replica;
import dev.paddock.model.monitoring.ReplicaCounters;
import dev.paddock.model.monitoring.Scrape;
import dev.paddock.services.inference.RequestFailedException;
import dev.paddock.services.inference.ServerProbe;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads and probes one replica, look after look. */
final class ReplicaScraper {
    /** It ends within a tick, so that two in a row take under a minute from the hang. */
    static final Duration COMPLETION_TIMEOUT = Duration.ofSeconds(8);

    /** With no metrics to show that it works for others, a server that gives us no token is taken to be busy for this long. */
    private static final Duration BUSY_AT_MOST = Duration.ofMinutes(5);

    /** @param note why its metrics are not counted, if they are not */
    record Result(
            DeploymentStatus.ReplicaStatus status,
            MetricPoint point,
            @Nullable String note) {}

    private final ReplicaCounters counters;
    private final Duration completionTimeout;
    private boolean everWorked;

    /** The last time that it is known to have been well, while our completions go unanswered. */
    private @Nullable Instant ignoredSince;

    ReplicaScraper(Instant watchedSince, Duration completionTimeout) {
        this.completionTimeout = completionTimeout;
        counters = new ReplicaCounters(watchedSince);
    }

    /** @param mayComplete whether it may be asked for a token */
    Result read(Replica replica, ServerProbe probe, boolean mayComplete, Instant now) {
        MetricPoint point = MetricPoint.empty(MetricPoint.floor(now.getEpochSecond(), MetricPoint.TICK));
        String note;
        try {
            Optional<Scrape> scrape = Scrape.of(probe.scrape(Scrape.WANTED));
            if (scrape.isPresent()) {
                point = counters.next(now, scrape.get(), MetricPoint.TICK, replica.gpus());
            }
            note = scrape.isEmpty()
                    ? "It offers no metrics that Paddock knows."
                    : counters.mixed() ? Readings.MIXED : null;
        } catch (RequestFailedException e) {
            note = "Its metrics cannot be read. " + e.reason();
        }
        boolean scraped = point.has(Metric.READINGS);
        long began = System.nanoTime();
        Optional<RequestFailedException> refusal = probe.health();
        long millis = (System.nanoTime() - began) / 1_000_000;
        // An ingress whose server is gone answers 404 to routes that used to work.
        Optional<RequestFailedException> failure =
                refusal.filter(why -> serious(why) || (everWorked && !scraped && why.routeMissing()));
        everWorked |= scraped || refusal.isEmpty();
        // A frozen engine's gauges freeze with it, so one that was idle shows no request until it is sent one.
        boolean asks = failure.isEmpty()
                && mayComplete
                && (!scraped || (counters.quiet() && point.orZero(Metric.RUNNING) == 0));
        Optional<RequestFailedException> unanswered =
                asks ? probe.completion(completionTimeout).filter(ReplicaScraper::serious) : Optional.empty();
        boolean late = unanswered
                .filter(why -> why.outcome() == Sample.Outcome.TIMEOUT)
                .isPresent();
        ignoredSince = late ? requireNonNullElse(ignoredSince, now.minusSeconds(MetricPoint.TICK)) : null;
        Duration ignored = Duration.between(requireNonNullElse(ignoredSince, now), now);
        // A pod that its node finds ready, and that we have never reached, is only out of this computer's reach.
        String why = failure.or(
                        () -> unanswered.filter(_ -> !late || (!scraped && ignored.compareTo(BUSY_AT_MOST) >= 0)))
                .filter(found -> everWorked || found.httpStatus() != null || replica.restarts() == null)
                .map(RequestFailedException::reason)
                .orElse(null);
        point = point.with(Metric.FAILED_PROBES, failure.isPresent() || unanswered.isPresent() ? 1 : 0);
        point = failure.isEmpty() ? point.with(Metric.PROBES, 1).with(Metric.PROBE_MILLIS, millis) : point;
        return new Result(
                Readings.status(replica, why, !scraped ? Duration.ZERO : late ? ignored : counters.stalled(), point),
                point,
                note);
    }

    /** A server that lacks the route, or wants a key, has still answered. */
    private static boolean serious(RequestFailedException failure) {
        Integer status = failure.httpStatus();
        return status == null || status >= HttpURLConnection.HTTP_INTERNAL_ERROR;
    }
}
