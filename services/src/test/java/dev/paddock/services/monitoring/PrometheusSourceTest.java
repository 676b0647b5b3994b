package dev.paddock.services.monitoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.monitoring.Metric;
import dev.paddock.model.monitoring.serving.MetricHistory;
import dev.paddock.services.testing.LoopbackServer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** MonitoringIT has the real one. This one can have any interval, and a night that takes no time. */
class PrometheusSourceTest extends MonitoringTest {
    private final LoopbackServer prometheus = new LoopbackServer();
    private volatile int interval = 15;
    private volatile int status = 200;

    /** Two pods, scraped out of step and by two jobs, each serve a request a second with three running. */
    @BeforeEach
    void startPrometheus() {
        prometheus.on("/api/v1/query", exchange -> {
            HttpUrl url = HttpUrl.get(prometheus.url() + exchange.getRequestURI());
            long to = Instant.parse(url.queryParameter("time")).getEpochSecond();
            long from = to - Long.parseLong(url.queryParameter("query").replaceAll(".*\\[(\\d+)s]", "$1"));
            var result = new ArrayList<Object>();
            for (String job :
                    url.queryParameter("query").contains("DCGM") ? List.<String>of() : List.of("pods", "operator")) {
                for (int pod = 0; pod < 2; pod++) {
                    int offset = pod * (interval - 1);
                    for (String name : List.of("vllm:request_success_total", "vllm:num_requests_running")) {
                        result.add(Map.of(
                                "metric",
                                Map.of("__name__", name, "job", job, "pod", "chat-" + pod),
                                "values",
                                LongStream.rangeClosed(from + 1, to)
                                        .filter(time -> time % interval == offset)
                                        .mapToObj(time ->
                                                List.of(time, String.valueOf(name.endsWith("total") ? time : 3)))
                                        .toList()));
                    }
                }
            }
            LoopbackServer.reply(exchange, status, Map.of("data", Map.of("result", result)));
        });
        fixture.useCluster(Map.of("prometheus", prometheus.url()));
    }

    @AfterEach
    void stopPrometheus() {
        prometheus.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {5, 10, 15, 60})
    void aLaptopThatWasShutStillHasTheNight(int seconds) {
        interval = seconds;
        DeploymentKey key = monitor.other("chat", null, server, server);
        monitor.ticks(6);
        fixture.advance(Duration.ofHours(8));
        fixture.services.fleet().refresh("prod");
        new TestMonitor(fixture, "morning").ticks(9);

        MetricHistory night = history(key, "9h");
        assertThat(night.total().raw(Metric.REQUESTS)).isCloseTo(2 * 9 * 3600, within(2L * Math.max(30, seconds)));
        assertThat(night.points().subList(0, night.points().size() - 1))
                .hasSizeGreaterThan(260)
                .allSatisfy(point -> {
                    assertThat(point.perSecond(Metric.REQUESTS)).isEqualTo(2);
                    assertThat(point.ratio(Metric.RUNNING, Metric.READINGS)).isEqualTo(6);
                });
        assertThat(server.asked).isEmpty();
    }

    @Test
    void itsOutageIsAnAlertAndLeavesNoGap() {
        DeploymentKey key = monitor.other("chat", null, server, server);
        monitor.ticks(2);
        status = 503;
        monitor.ticks(8);
        assertThat(fixture.services.alerts().list(0))
                .singleElement()
                .satisfies(alert -> assertThat(alert.problem().cause()).endsWith("answered HTTP 503."));
        status = 200;
        monitor.ticks(2);
        assertThat(history(key, "10m").total().raw(Metric.REQUESTS)).isCloseTo(1200, within(30L));
    }

    @Test
    void aRangeHasEveryScrapeThatWasMadeInIt() {
        DeploymentKey key = monitor.other("chat", null, server, server);
        fixture.advance(Duration.ofSeconds(7));
        monitor.look();
        assertThat(history(key, "1m").total().raw(Metric.REQUESTS)).isBetween(2 * 60L, 2 * 75L);
    }
}
