package dev.paddock.services.monitoring.metrics;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.load.MetricSample;
import dev.paddock.model.monitoring.GpuReadings;
import dev.paddock.model.monitoring.Scrape;
import dev.paddock.model.monitoring.TimeRange;
import dev.paddock.model.text.Units;
import dev.paddock.services.io.Json;
import dev.paddock.services.io.Pause;
import dev.paddock.services.io.SafeFiles;
import dev.paddock.services.io.Secrets;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;

/** Reads the samples that a team's Prometheus has stored, as they were scraped. */
public final class Prometheus {
    private static final long MAX_REPLY_BYTES = 64_000_000;
    private static final OkHttpClient HTTP = new OkHttpClient.Builder()
            .callTimeout(Duration.ofSeconds(30))
            .readTimeout(Duration.ZERO)
            .followRedirects(false)
            .build();
    private static final String SERVER_NAMES =
            "(" + MetricSample.PREFIXES + ")?(" + String.join("|", new TreeSet<>(Scrape.WANTED)) + ")";

    /** Scrapes by their time. */
    public record PodSamples(String pod, NavigableMap<Instant, List<MetricSample>> scrapes) {}

    private final String address;
    private final String namespace;
    private final Secrets secrets;

    /** @param namespace a valid one, which needs no quoting */
    public Prometheus(String address, String namespace, Secrets secrets) {
        this.address = address;
        this.namespace = namespace;
        this.secrets = secrets;
    }

    /** @throws StageException if it cannot be asked */
    public List<PodSamples> ofServers(String podPattern, TimeRange range) {
        // An operator's relabelling gives the first two labels, and the classic annotation job the others.
        List<PodSamples> found = byPod(SERVER_NAMES, "namespace", "pod", podPattern, range);
        return found.isEmpty()
                ? byPod(SERVER_NAMES, "kubernetes_namespace", "kubernetes_pod_name", podPattern, range)
                : found;
    }

    /** DCGM's labels name the pod that holds the GPU, and are renamed where they clash with the exporter's own. */
    public List<PodSamples> ofGpus(String podPattern, TimeRange range) {
        String names = String.join("|", GpuReadings.WANTED);
        List<PodSamples> found = byPod(names, "exported_namespace", "exported_pod", podPattern, range);
        return found.isEmpty() ? byPod(names, "namespace", "pod", podPattern, range) : found;
    }

    private List<PodSamples> byPod(
            String names, String namespaceLabel, String podLabel, String podPattern, TimeRange range) {
        JsonNode result = query(
                "{__name__=~\"%s\",%s=\"%s\",%s=~\"%s\"}[%ds]"
                        .formatted(
                                names,
                                namespaceLabel,
                                namespace,
                                podLabel,
                                podPattern,
                                Math.max(1, range.length().toSeconds())),
                range.to());
        // Two jobs may scrape the same pod, and only one of them may count.
        var jobs = new TreeMap<String, NavigableMap<String, NavigableMap<Instant, List<MetricSample>>>>();
        for (JsonNode series : result) {
            Map<String, String> labels = series.path("metric")
                    .propertyStream()
                    .collect(Collectors.toMap(
                            Map.Entry::getKey, label -> label.getValue().asText()));
            NavigableMap<Instant, List<MetricSample>> scrapes = jobs.computeIfAbsent(
                            labels.getOrDefault(podLabel, ""), _ -> new TreeMap<>())
                    .computeIfAbsent(
                            Stream.of("job", "instance", "prometheus_replica")
                                    .map(label -> labels.getOrDefault(label, ""))
                                    .collect(joining(" ")),
                            _ -> new TreeMap<>());
            for (JsonNode value : series.path("values")) {
                scrapes.computeIfAbsent(
                                Instant.ofEpochMilli(
                                        Math.round(1000 * value.path(0).asDouble())),
                                _ -> new ArrayList<>())
                        .add(new MetricSample(
                                labels.getOrDefault("__name__", ""),
                                labels,
                                value.path(1).asDouble(Double.NaN)));
            }
        }
        return jobs.entrySet().stream()
                // A sidecar has a few of the same names, and the model's server many more.
                .map(pod -> new PodSamples(
                        pod.getKey(),
                        Collections.max(
                                pod.getValue().values(),
                                Comparator.comparingInt(scrapes -> scrapes.values().stream()
                                        .mapToInt(List::size)
                                        .max()
                                        .orElse(0)))))
                .toList();
    }

    private JsonNode query(String expression, Instant at) {
        HttpUrl base = HttpUrl.parse(address);
        if (base == null) {
            throw failure("is no valid address");
        }
        Request.Builder request = new Request.Builder()
                .url(base.newBuilder()
                        .addPathSegments("api/v1/query")
                        .addQueryParameter("query", expression)
                        .addQueryParameter("time", at.toString())
                        .build());
        secrets.bearer(Secrets.PROMETHEUS_TOKEN).ifPresent(token -> request.header("Authorization", token));
        try (Response response = HTTP.newCall(request.build()).execute()) {
            if (!response.isSuccessful()) {
                throw failure("answered HTTP " + response.code());
            }
            if (response.body().source().request(MAX_REPLY_BYTES + 1)) {
                throw failure("gave a reply of over " + Units.bytes(MAX_REPLY_BYTES));
            }
            JsonNode result = Json.MAPPER.readTree(response.body().bytes()).at("/data/result");
            if (!result.isArray()) {
                throw failure("does not answer as Prometheus does");
            }
            return result;
        } catch (JsonProcessingException e) {
            throw failure("does not answer as Prometheus does");
        } catch (IOException e) {
            Pause.checkCancelled();
            throw failure("could not be reached: " + SafeFiles.reason(e));
        }
    }

    private StageException failure(String what) {
        return StageException.blocked(
                "Prometheus at " + address + " " + what + ".",
                "Check the target's prometheus setting, and " + Secrets.PROMETHEUS_TOKEN
                        + " if it asks for a token. What it stores meanwhile is read later.");
    }
}
