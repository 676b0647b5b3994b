package dev.paddock.services.inference;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.load.MetricSample;
import dev.paddock.model.load.ServerReading;
import java.util.Optional;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class MetricsTextTest {
    private static Optional<ServerReading> read(double second, String text) {
        return ServerReading.of(second, MetricsText.parse(text, ServerReading.WANTED));
    }

    @Test
    void readsMetricsUnderOldAndNewNamesAndLeavesTheMissingMissing() {
        assertThat(read(1, """
                # HELP vllm:num_requests_running 99
                vllm:num_requests_running{engine="0",model_name="a } 7"} 3.0
                vllm:num_requests_running{engine="1"} 2e0 1700000000
                vllm:gpu_cache_usage_perc{engine="0"} 0.25
                vllm:num_requests_waiting NaN
                """)).contains(new ServerReading(1, 5.0, null, 0.25, null, null, null, null));
        assertThat(read(1, "llamacpp:requests_deferred 4\r\n").orElseThrow().waiting())
                .isEqualTo(4);
        assertThat(read(1, "<html>go_threads 9")).isEmpty();
    }

    @Property
    void noLineHidesItsNeighbour(
            @ForAll @StringLength(max = 30) @Chars({'{', '}', '"', '\\', '=', ',', ' ', 'a', '1', '#', '\t'})
                    String rest) {
        MetricSample last = MetricsText.parse(
                        "vllm:wanted" + rest + "\nvllm:wanted{model=\"b\\\"c\",le=\"3.7\"} 7\n", Set.of("wanted"))
                .getLast();
        assertThat(last.label("le") + " " + last.value()).isEqualTo("3.7 7.0");
    }
}
