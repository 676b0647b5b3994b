package dev.paddock.model.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReplicaCountersTest {
    private static final Instant START = Instant.parse("2026-05-04T10:00:00Z");
    private final ReplicaCounters counters = new ReplicaCounters(START);

    private static Scrape scrape(long requests, Double startedAt) {
        return new Scrape(
                MetricPoint.empty(0)
                        .with(Metric.REQUESTS, requests)
                        .with(Metric.GENERATED_TOKENS, 10 * requests)
                        .with(Metric.RUNNING, 1),
                0,
                0,
                startedAt);
    }

    private MetricPoint at(long second, Scrape scrape) {
        return counters.next(START.plusSeconds(second), scrape, 15, 1);
    }

    @Test
    void aFallIsARestartFromZero() {
        MetricPoint total = MetricPoint.sum(List.of(
                at(0, scrape(100, null)),
                at(15, scrape(160, null)),
                at(30, scrape(10, null)),
                at(45, scrape(70, null))));
        assertThat(total.raw(Metric.REQUESTS)).isEqualTo(130);
        assertThat(total.raw(Metric.RESTARTS)).isOne();
    }

    @Test
    void aNewStartTimeIsARestartThoughNothingFalls() {
        at(0, scrape(5, 1000.0));
        assertThat(at(15, scrape(8, START.getEpochSecond() + 3.0)).raw(Metric.REQUESTS))
                .isEqualTo(8);
    }

    @Test
    void whatAccruedBeforeTheFirstLookOrInALongGapIsNotCounted() {
        assertThat(at(0, scrape(100, 1000.0)).has(Metric.REQUESTS)).isFalse();
        assertThat(at(60, scrape(160, 1000.0)).perSecond(Metric.REQUESTS)).isEqualTo(1);
        assertThat(at(3600, scrape(9000, 1000.0)).has(Metric.REQUESTS)).isFalse();
    }

    @Test
    void aProcessThatStartedUnderWatchIsCountedFromZero() {
        assertThat(at(120, scrape(7, START.getEpochSecond() + 30.0)).raw(Metric.REQUESTS))
                .isEqualTo(7);
    }

    @Test
    void scrapesThroughALoadBalancerAreNotCounted() {
        at(0, scrape(100, 1000.0));
        assertThat(List.of(at(15, scrape(9000, 2000.0)), at(30, scrape(110, 1000.0)), at(45, scrape(120, 1000.0))))
                .noneMatch(point -> point.has(Metric.REQUESTS));
        assertThat(counters.mixed()).isTrue();
    }

    @Test
    void aRequestThatFailsInTheEngineAndWithAStatusIsOneError() {
        at(0, new Scrape(MetricPoint.empty(0).with(Metric.REQUESTS, 0).with(Metric.ERRORS, 0), 0, 0, null));
        MetricPoint point =
                at(15, new Scrape(MetricPoint.empty(0).with(Metric.REQUESTS, 10).with(Metric.ERRORS, 2), 5, 0, null));
        assertThat(List.of(point.raw(Metric.REQUESTS), point.raw(Metric.ERRORS)))
                .containsExactly(13L, 5L);
    }

    @Test
    void aLongReplyIsNoStallWhileStepsAreMade() {
        MetricPoint totals = scrape(5, null).totals();
        at(0, new Scrape(totals, 0, 1, null));
        at(15, new Scrape(totals, 0, 90, null));
        assertThat(counters.stalled()).isZero();
        at(30, new Scrape(totals, 0, 90, null));
        assertThat(counters.stalled()).hasSeconds(15);
    }

    @Test
    void aRewardModelThatReadsPromptsIsNotIdleThoughItGeneratesNothing() {
        MetricPoint none = MetricPoint.empty(0).with(Metric.GENERATED_TOKENS, 0).with(Metric.PROMPT_TOKENS, 0);
        assertThat(List.of(
                        none,
                        none.with(Metric.GENERATED_TOKENS, 1).with(Metric.PROMPT_TOKENS, 30),
                        none.with(Metric.PROMPT_TOKENS, 30),
                        MetricPoint.empty(0)))
                .map(ReplicaCounters::idle)
                .containsExactly(true, true, false, false);
    }

    @Test
    void aSeriesThatOneScrapeLacksIsNotCountedOverItsWholeLife() {
        MetricPoint totals = scrape(100, null).totals();
        at(0, new Scrape(totals, 50_000, 0, 1000.0));
        assertThat(MetricPoint.sum(List.of(
                        at(15, new Scrape(totals.with(Metric.GENERATED_TOKENS, MetricPoint.MISSING), 0, 0, 1000.0)),
                        at(30, new Scrape(totals.with(Metric.REQUESTS, 40), 50_000, 0, 1000.0)),
                        at(45, new Scrape(scrape(101, null).totals(), 50_000, 0, 1000.0)))))
                .satisfies(total -> assertThat(Stream.of(Metric.REQUESTS, Metric.GENERATED_TOKENS, Metric.ERRORS)
                                .map(total::orZero))
                        .containsExactly(1L, 10L, 0L));
    }

    @Test
    void requestsThatOnlyWaitAreAStallToo() {
        var waiting =
                new Scrape(scrape(5, null).totals().with(Metric.RUNNING, 0).with(Metric.WAITING, 9), 0, 0, null);
        at(0, waiting);
        at(15, waiting);
        assertThat(counters.stalled()).hasSeconds(15);
    }
}
