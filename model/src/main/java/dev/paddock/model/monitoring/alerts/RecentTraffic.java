package dev.paddock.model.monitoring.alerts;

import dev.paddock.model.monitoring.Metric;
import dev.paddock.model.monitoring.MetricPoint;
import dev.paddock.model.monitoring.TimeRange;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The last six hours of a deployment's requests, by the minute, without Paddock's own tests. */
public final class RecentTraffic {
    public static final Duration KEPT = Duration.ofHours(6);

    /**
     * @param timed those that have a latency
     * @param slow those of them that certainly missed the budget
     */
    record Counts(long seconds, long requests, long replies, long errors, long timed, long slow, long latencyMillis) {
        static final Counts NONE = new Counts(0, 0, 0, 0, 0, 0, 0);

        Counts plus(Counts other) {
            return new Counts(
                    seconds + other.seconds,
                    requests + other.requests,
                    replies + other.replies,
                    errors + other.errors,
                    timed + other.timed,
                    slow + other.slow,
                    latencyMillis + other.latencyMillis);
        }
    }

    private final NavigableMap<Long, Counts> minutes = new TreeMap<>();
    private final double budgetS;
    private final int candidates;
    private long countedUpTo;

    /** @param candidates how many requests make a reply, for a server that does not count replies */
    public RecentTraffic(double budgetS, int candidates) {
        this.budgetS = budgetS;
        this.candidates = candidates;
    }

    public double budgetS() {
        return budgetS;
    }

    /** @param points in the order of time */
    public void add(List<MetricPoint> points, List<TimeRange> tests) {
        for (MetricPoint point : points) {
            Instant time = Instant.ofEpochSecond(point.time());
            if (point.has(Metric.SECONDS) && tests.stream().noneMatch(test -> test.contains(time))) {
                long requests = point.orZero(Metric.REQUESTS);
                // Another replica's part of a moment may come later, and adds no time.
                minutes.merge(
                        MetricPoint.floor(point.time(), 60),
                        new Counts(
                                point.time() > countedUpTo ? point.raw(Metric.SECONDS) : 0,
                                requests,
                                point.has(Metric.REPLIES) ? point.raw(Metric.REPLIES) : requests / candidates,
                                point.orZero(Metric.ERRORS),
                                point.latency().total(),
                                point.latency().above(budgetS),
                                point.orZero(Metric.LATENCY_MILLIS)),
                        Counts::plus);
                countedUpTo = Math.max(countedUpTo, point.time());
                minutes.headMap(point.time() - KEPT.toSeconds()).clear();
            }
        }
    }

    Counts last(Duration length, Instant now) {
        Counts sum = Counts.NONE;
        for (Counts minute : minutes.tailMap(now.minus(length).getEpochSecond()).values()) {
            sum = sum.plus(minute);
        }
        return sum;
    }
}
