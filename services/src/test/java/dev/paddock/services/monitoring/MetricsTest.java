package dev.paddock.services.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.monitoring.Metric;
import dev.paddock.model.monitoring.MetricPoint;
import dev.paddock.model.monitoring.Scrape;
import dev.paddock.model.monitoring.ServingHealth;
import dev.paddock.model.monitoring.TimeRange;
import dev.paddock.model.monitoring.serving.MetricHistory;
import dev.paddock.services.db.Store;
import dev.paddock.services.inference.MetricsText;
import dev.paddock.services.monitoring.metrics.MetricTable;
import dev.paddock.services.monitoring.metrics.Resolution;
import dev.paddock.services.testing.FakeVllm;
import dev.paddock.services.testing.LoopbackServer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MetricsTest extends MonitoringTest {
    @Test
    void countsHoldThroughARestartPackingAndEveryRollup() {
        server.serve(500, 9);
        DeploymentKey key = watch();
        monitor.ticks(30, () -> server.serve(10, 0.7));
        server.restart();
        monitor.ticks(30, () -> {
            server.serve(9, 0.7);
            server.fail(1);
        });

        assertThat(List.of("1h", "24h", "7d", "30d", "365d"))
                .allSatisfy(length -> assertThat(
                                MetricHistory.figures(history(key, length).total()))
                        .containsEntry("requests", 600L)
                        .containsEntry("errors", 30L)
                        .containsEntry("generation_tokens", 5700L)
                        .containsEntry("p50_s", 0.75)
                        .containsEntry("restarts", 1L)
                        .containsEntry("kv_cache", null));
        assertThat(history(key, "1m").total().raw(Metric.REQUESTS)).isEqualTo(40);
        assertThat(history(key, "1h").markers()).map(MetricHistory.Marker::text).contains("1 restart");
    }

    @Test
    void ticksExpireAfterADayAndHoursAfterThirteenMonths() {
        DeploymentKey key = watch();
        monitor.ticks(4, () -> server.serve(10, 0.7));
        var range = TimeRange.last(Duration.ofHours(1), fixture.store.now());
        Function<Duration, List<Boolean>> keptAfter = time -> {
            fixture.advance(time);
            monitor.look();
            fixture.services.storage().tidy();
            return fixture.store.read(tx -> Stream.of(Resolution.values())
                    .map(resolution ->
                            !new MetricTable(tx).read(key, range, resolution).isEmpty())
                    .toList());
        };
        assertThat(keptAfter.apply(Duration.ofHours(24))).containsExactly(true, true, true);
        assertThat(keptAfter.apply(Duration.ofHours(3))).containsExactly(false, true, true);
        assertThat(keptAfter.apply(Duration.ofDays(395))).containsExactly(false, false, true);
        assertThat(keptAfter.apply(Duration.ofDays(7))).containsExactly(false, false, false);
    }

    @Test
    void replicasAreAddedUpWithTheirGpusFigures() {
        fixture.useCluster(Map.of());
        try (var second = new FakeVllm();
                var dcgm = new LoopbackServer()) {
            dcgm.on("/metrics", exchange -> LoopbackServer.reply(exchange, 200, """
          DCGM_FI_DEV_GPU_UTIL{gpu="0",namespace="models",pod="chat-0"} 80
          DCGM_FI_DEV_GPU_UTIL{gpu="1",namespace="models",pod="chat-1"} 40
          DCGM_FI_DEV_GPU_UTIL{gpu="2",namespace="elsewhere",pod="chat-1"} 0
          """));
            fixture.cluster.exporters.add(dcgm.url());
            DeploymentKey key = monitor.other("chat", null, server, second);
            server.running = 3;
            second.running = 4;
            monitor.look();
            monitor.ticks(4, () -> {
                server.serve(15, 1);
                second.serve(30, 1);
            });
            assertThat(MetricHistory.figures(history(key, "7d").total()))
                    .containsEntry("requests_per_s", 3.0)
                    .containsEntry("running", 7.0)
                    .containsEntry("ready", 2.0)
                    .containsEntry("gpu_utilization", 0.6);
        }
    }

    @Test
    void twoEnginesAndACommandCountEachRequestOnce() {
        DeploymentKey key = watch();
        var second = new TestMonitor(fixture, "second");
        server.running = 2;
        monitor.ticks(4, () -> {
            server.serve(10, 1);
            second.look();
            fixture.services.fleet().refresh(null);
        });
        second.ticks(6, () -> server.serve(10, 1));
        monitor.look();
        // Four were counted by the first. Its lease ended at the second's second look, which only set the baseline.
        assertThat(history(key, "1h").total().raw(Metric.REQUESTS)).isEqualTo(80);
        assertThat(history(key, "1h").points()).allMatch(point -> point.raw(Metric.RUNNING) <= 2);
    }

    @Test
    void anOldReadingDoesNotPassForLive() {
        DeploymentKey key = watch();
        monitor.ticks(2, () -> server.serve(15, 1));
        assertThat(summary(key).health()).isEqualTo(ServingHealth.OK);
        fixture.advance(Duration.ofMinutes(10));
        assertThat(summary(key).health()).isEqualTo(ServingHealth.UNKNOWN);
        assertThat(summary(key).current().perSecond(Metric.REQUESTS)).isNull();
        assertThat(summary(key).remark()).contains("It was last seen 10 m ago.");
    }

    @Test
    void aBackupHasTheMetrics() {
        DeploymentKey key = watch();
        monitor.ticks(25, () -> server.serve(2, 1));
        Path file = folder.resolve("backup.db");
        fixture.services.storage().backUp(file, () -> false);
        try (Store copy = Store.open(file, fixture.store::now, fixture.store.secrets())) {
            assertThat(MetricPoint.sum(copy.read(tx -> new MetricTable(tx)
                                    .read(key, TimeRange.last(Duration.ofHours(1), tx.now()), Resolution.TICKS)))
                            .raw(Metric.REQUESTS))
                    .isEqualTo(50);
        }
    }

    @Test
    void eachRuntimesNamesAreRead() {
        Function<String, Map<String, Object>> read =
                text -> MetricHistory.figures(Scrape.of(MetricsText.parse(text, Scrape.WANTED))
                        .orElseThrow()
                        .totals()
                        .with(Metric.READINGS, 1));
        assertThat(read.apply("vllm:gpu_cache_usage_perc 0.25\nvllm:num_requests_waiting 2"))
                .containsEntry("kv_cache", 0.25)
                .containsEntry("waiting", 2.0);
        assertThat(read.apply("llamacpp:tokens_predicted_total 9\nllamacpp:requests_processing 1"))
                .containsEntry("generation_tokens", 9L)
                .containsEntry("running", 1.0)
                .containsEntry("requests", null);
        assertThat(
                        read.apply(
                                "sglang:num_requests_total{model_name=\"m\"} 4\nsglang_token_usage 0.5\nsglang:num_queue_reqs 3"))
                .containsEntry("requests", 4L)
                .containsEntry("kv_cache", 0.5)
                .containsEntry("waiting", 3.0)
                .containsEntry("errors", null);
        assertThat(Scrape.of(MetricsText.parse("process_start_time_seconds 5\ngo_threads 9", Scrape.WANTED)))
                .isEmpty();
    }

    @Test
    void sglangShowsItsErrorsAndItsWorkUnderOtherNames() {
        Scrape scrape = Scrape.of(MetricsText.parse("""
      sglang:num_requests_total 4
      sglang:inter_token_latency_seconds_count 70
      sglang:http_responses_total{endpoint="/v1/completions",method="POST",status_code="500"} 2
      sglang:http_responses_total{endpoint="/health",method="GET",status_code="503"} 9
      """, Scrape.WANTED)).orElseThrow();
        assertThat(List.of(scrape.totals().raw(Metric.ERRORS), scrape.httpErrors(), scrape.steps()))
                .containsExactly(0L, 2L, 70L);
    }
}
