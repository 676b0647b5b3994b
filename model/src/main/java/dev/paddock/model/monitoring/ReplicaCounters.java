package dev.paddock.model.monitoring;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns one replica's successive scrapes into what it did between them, through restarts and gaps. */
public final class ReplicaCounters {
    /** After a longer gap, nobody can say when the counts accrued, so they are left out. */
    public static final Duration LONGEST_GAP = Duration.ofMinutes(5);

    /** A process that is this young when it is first read has served little, since most of that time was its start. */
    private static final Duration NEW_PROCESS = Duration.ofMinutes(30);

    private static final List<Metric> COUNTERS = List.of(
            Metric.REQUESTS,
            Metric.REPLIES,
            Metric.ERRORS,
            Metric.PROMPT_TOKENS,
            Metric.GENERATED_TOKENS,
            Metric.LATENCY_MILLIS);
    private static final Scrape AT_START = new Scrape(MetricPoint.empty(0), 0, 0, null);

    /** The most that one-token probes come to between two scrapes. */
    private static final int PROBE_TOKENS = 4;

    private static final int PROBE_PROMPT_TOKENS = 100;

    private final Instant watchedSince;
    private @Nullable Scrape last;
    private Instant lastAt = Instant.EPOCH;
    private Instant workedAt = Instant.EPOCH;
    private Instant freeAt = Instant.EPOCH;
    private Instant mixedUntil = Instant.EPOCH;

    /** @param watchedSince a process that starts after this is counted from zero */
    public ReplicaCounters(Instant watchedSince) {
        this.watchedSince = watchedSince;
    }

    public Instant lastAt() {
        return lastAt;
    }

    /** Whether it did no work between its last two scrapes. */
    public boolean quiet() {
        return workedAt.isBefore(lastAt);
    }

    /** How long it has had requests and done no work. */
    public Duration stalled() {
        return Duration.between(Collections.max(List.of(workedAt, freeAt)), lastAt);
    }

    /** Whether its scrapes come from several processes, as through a load balancer, so that nothing can be counted. */
    public boolean mixed() {
        return lastAt.isBefore(mixedUntil);
    }

    /**
     * @param step what the point's time is rounded down to
     * @param gpus how many it holds
     */
    public MetricPoint next(Instant at, Scrape scrape, long step, int gpus) {
        MetricPoint totals = scrape.totals();
        MetricPoint point =
                MetricPoint.empty(MetricPoint.floor(at.getEpochSecond(), step)).with(Metric.READINGS, 1);
        for (Metric level : List.of(Metric.RUNNING, Metric.WAITING, Metric.CACHE_PERMILLE)) {
            point = point.with(level, totals.raw(level));
        }
        Scrape before = last;
        Duration elapsed = Duration.between(lastAt, at);
        last = scrape;
        lastAt = at;
        if (before == null || elapsed.compareTo(LONGEST_GAP) > 0 || !elapsed.isPositive()) {
            workedAt = at;
            return before == null && isNew(scrape, at) ? counted(point, AT_START, scrape, step, gpus) : point;
        }
        if (!canFollow(before, scrape, at)) {
            mixedUntil = at.plus(NEW_PROCESS);
        }
        if (mixed()) {
            workedAt = at;
            return point;
        }
        boolean restarted = restarted(before, scrape);
        Scrape whole = restarted ? scrape : carried(before, scrape);
        last = whole;
        point = counted(
                        point,
                        restarted ? AT_START : before,
                        whole,
                        Math.max(1, Math.round(elapsed.toMillis() / 1000.0)),
                        gpus)
                .with(Metric.RESTARTS, restarted ? 1 : 0);
        // While a long prompt is read, only the cache grows. A server that counts no tokens cannot be seen to stall.
        if (restarted
                || !totals.has(Metric.GENERATED_TOKENS)
                || scrape.steps() != before.steps()
                || totals.raw(Metric.CACHE_PERMILLE) != before.totals().raw(Metric.CACHE_PERMILLE)
                || point.orZero(Metric.PROMPT_TOKENS) + point.orZero(Metric.GENERATED_TOKENS) > 0) {
            workedAt = at;
        }
        if (Stream.of(before.totals(), totals)
                .anyMatch(levels -> levels.orZero(Metric.RUNNING) + levels.orZero(Metric.WAITING) == 0)) {
            freeAt = at;
        }
        return point;
    }

    /** Whether a replica did nothing but answer probes. Those always generate a token, which a reward model's work does not. */
    public static boolean idle(MetricPoint point) {
        long generated = point.raw(Metric.GENERATED_TOKENS);
        long prompt = point.orZero(Metric.PROMPT_TOKENS);
        return generated >= 0
                && generated <= PROBE_TOKENS
                && prompt <= generated * PROBE_PROMPT_TOKENS
                && point.orZero(Metric.RUNNING) <= Math.min(1, generated);
    }

    private boolean isNew(Scrape scrape, Instant at) {
        return scrape.startedAt() != null
                && scrape.startedAt()
                        > Math.max(
                                watchedSince.getEpochSecond(),
                                at.minus(NEW_PROCESS).getEpochSecond());
    }

    /** Whether it is the same process as before, or its successor. Some platforms' start times waver by a second. */
    private static boolean canFollow(Scrape before, Scrape now, Instant at) {
        if (before.startedAt() == null || now.startedAt() == null) {
            return true;
        }
        double shift = now.startedAt() - before.startedAt();
        return Math.abs(shift) <= 1
                || (shift > 0 && now.startedAt() >= at.minus(NEW_PROCESS).getEpochSecond());
    }

    /** A busy new process can pass its predecessor's counts between two scrapes, so a new start time counts too. */
    private static boolean restarted(Scrape before, Scrape now) {
        List<Boolean> fell = COUNTERS.stream()
                .filter(counter ->
                        before.totals().raw(counter) > 0 && now.totals().has(counter))
                .map(counter -> now.totals().raw(counter) < before.totals().raw(counter))
                .toList();
        if (before.startedAt() == null || now.startedAt() == null) {
            return fell.contains(true);
        }
        // In the same process, one counter that falls has lost a series.
        return now.startedAt() - before.startedAt() > 1 || (fell.contains(true) && !fell.contains(false));
    }

    /** Keeps the last value of what one scrape lacks, so that the next does not count its whole life. */
    private static Scrape carried(Scrape before, Scrape now) {
        MetricPoint earlier = before.totals();
        MetricPoint totals = now.totals();
        for (Metric counter : COUNTERS) {
            totals = totals.with(counter, Math.max(earlier.raw(counter), totals.raw(counter)));
        }
        BinaryOperator<Buckets> fuller = (old, fresh) -> fresh.total() < old.total() ? old : fresh;
        return new Scrape(
                totals.with(
                        fuller.apply(earlier.latency(), totals.latency()),
                        fuller.apply(earlier.firstToken(), totals.firstToken())),
                Math.max(before.httpErrors(), now.httpErrors()),
                now.steps(),
                now.startedAt());
    }

    private static MetricPoint counted(MetricPoint levels, Scrape before, Scrape now, long seconds, int gpus) {
        MetricPoint totals = now.totals();
        MetricPoint point = levels.with(Metric.SECONDS, seconds)
                .with(
                        totals.latency().since(before.totals().latency()),
                        totals.firstToken().since(before.totals().firstToken()));
        for (Metric counter : COUNTERS) {
            if (totals.has(counter)) {
                point = point.with(
                        counter, totals.raw(counter) - before.totals().orZero(counter));
            }
        }
        // A request that fails in the engine may be answered with 5xx as well, and is counted once.
        long refused = now.httpErrors() - before.httpErrors() - point.orZero(Metric.ERRORS);
        if (refused > 0 && point.has(Metric.REQUESTS)) {
            point = point.with(Metric.REQUESTS, point.raw(Metric.REQUESTS) + refused)
                    .with(Metric.ERRORS, point.orZero(Metric.ERRORS) + refused);
        }
        return point.with(Metric.GPU_SECONDS, gpus * seconds)
                .with(Metric.IDLE_GPU_SECONDS, idle(point) ? gpus * seconds : 0);
    }
}
