package dev.paddock.services.runtime.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.paddock.model.load.LoadPlan;
import io.prometheus.metrics.config.EscapingScheme;
import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.Gauge;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.BitSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The embedded runtime's metrics, under vLLM's names with a prefix of its own. Each candidate counts as a request, as there. */
final class EmbeddedMetrics {
    private static final double[] SECONDS = {
        0.01,
        0.025,
        0.05,
        0.1,
        0.2,
        0.3,
        0.5,
        0.8,
        1,
        1.5,
        2,
        2.5,
        3,
        LoadPlan.BUDGET_SECONDS,
        5,
        7.5,
        10,
        15,
        20,
        30,
        60,
        120,
        300
    };

    private final PrometheusRegistry registry = new PrometheusRegistry();
    private final Gauge running = gauge("paddock:num_requests_running");
    private final Gauge waiting = gauge("paddock:num_requests_waiting");
    private final Counter finished = Counter.builder()
            .name("paddock:request_success")
            .labelNames("finished_reason")
            .register(registry);
    private final Counter promptTokens = counter("paddock:prompt_tokens");
    private final Counter generatedTokens = counter("paddock:generation_tokens");
    private final Histogram latency = histogram("paddock:e2e_request_latency_seconds", SECONDS);
    private final Histogram firstToken = histogram("paddock:time_to_first_token_seconds", SECONDS);
    private final Histogram candidates = histogram("paddock:request_params_n", 1, 2, 5, 10, 20);
    private final Counter steps = counter("paddock:n_decode");

    EmbeddedMetrics() {
        gauge("process_start_time_seconds").set(Instant.now().toEpochMilli() / 1000.0);
        Stream.of("stop", "length", "abort", "error").forEach(finished::initLabelValues);
    }

    String text() throws IOException {
        var out = new ByteArrayOutputStream();
        PrometheusTextFormatWriter.create().write(out, registry.scrape(), EscapingScheme.ALLOW_UTF8);
        return out.toString(UTF_8);
    }

    /** Counts one request while {@code generation} makes it, and passes on what that reports. */
    void measure(
            CompletionRequest request, int prompt, Generator.Listener client, Consumer<Generator.Listener> generation) {
        var counted = new Counted(request.candidates(), prompt, client);
        String reason = "error";
        waiting.inc(request.candidates());
        try {
            generation.accept(counted);
            candidates.observe(request.candidates());
        } catch (UncheckedIOException e) {
            reason = "abort";
            throw e;
        } finally {
            (counted.started ? running : waiting).dec(counted.left);
            finished.labelValues(reason).inc(counted.left);
        }
    }

    private final class Counted implements Generator.Listener {
        private final long startNanos = System.nanoTime();
        private final int prompt;
        private final Generator.Listener client;
        private final BitSet begun = new BitSet();
        private boolean started;
        private int left;

        Counted(int candidates, int prompt, Generator.Listener client) {
            this.left = candidates;
            this.prompt = prompt;
            this.client = client;
        }

        @Override
        public void reading() {
            if (!started) {
                started = true;
                waiting.dec(left);
                running.inc(left);
            }
            steps.inc();
            client.reading();
        }

        @Override
        public void step(Generator.Step step) {
            double seconds = (System.nanoTime() - startNanos) / 1e9;
            generatedTokens.inc();
            if (!begun.get(step.candidate())) {
                begun.set(step.candidate());
                promptTokens.inc(prompt);
                firstToken.observe(seconds);
            }
            if (step.finishReason() != null) {
                left--;
                running.dec();
                latency.observe(seconds);
                finished.labelValues(step.finishReason()).inc();
            }
            client.step(step);
        }

        @Override
        public void working() {
            client.working();
        }
    }

    private Gauge gauge(String name) {
        return Gauge.builder().name(name).register(registry);
    }

    private Counter counter(String name) {
        return Counter.builder().name(name).register(registry);
    }

    private Histogram histogram(String name, double... bounds) {
        return Histogram.builder()
                .name(name)
                .classicOnly()
                .classicUpperBounds(bounds)
                .register(registry);
    }
}
