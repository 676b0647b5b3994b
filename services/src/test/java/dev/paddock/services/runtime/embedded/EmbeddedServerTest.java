package dev.paddock.services.runtime.embedded;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.model.fields.Documents;
import dev.paddock.model.monitoring.MetricPoint;
import dev.paddock.model.monitoring.ReplicaCounters;
import dev.paddock.model.monitoring.Scrape;
import dev.paddock.model.monitoring.serving.MetricHistory;
import dev.paddock.services.inference.MetricsText;
import dev.paddock.services.io.Json;
import dev.paddock.services.io.process.DetachedProcess;
import dev.paddock.services.io.process.Launch;
import dev.paddock.services.testing.TestWorkspace;
import dev.paddock.services.testing.TinyModel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The real runtime in its own process, on the generated model, whose tokens are bytes. */
class EmbeddedServerTest {
    private static final int CONTEXT = 700;
    private static final OkHttpClient HTTP =
            new OkHttpClient.Builder().readTimeout(TestWorkspace.PATIENCE).build();
    private static DetachedProcess process;
    private static String url;

    private record Answer(int status, String body) {
        JsonNode json() {
            return Json.read(body, JsonNode.class);
        }

        String text() {
            return json().at("/choices/0/text").asText();
        }
    }

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        int port;
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = socket.getLocalPort();
        }
        url = "http://127.0.0.1:" + port;
        List<String> arguments = List.of(
                TinyModel.write(folder.resolve("model")).toString(),
                "tiny",
                String.valueOf(port),
                String.valueOf(CONTEXT));
        process = new DetachedProcess(folder.resolve("server"));
        process.start(() -> Launch.java(EmbeddedSupport.JVM_OPTIONS, EmbeddedServer.class, arguments, Map.of()));
        TestWorkspace.eventually()
                .untilAsserted(() -> assertThat(process.output()).content().contains("listening"));
    }

    @AfterAll
    static void stop() {
        process.remove();
    }

    private static Answer send(Request.Builder request) {
        try (Response response = HTTP.newCall(request.build()).execute()) {
            return new Answer(response.code(), response.body().string());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Answer post(String path, Object body) {
        return send(new Request.Builder()
                .url(url + path)
                .post(RequestBody.create(Json.write(body), MediaType.get("application/json"))));
    }

    private static Answer complete(Map<String, ?> changes) {
        return post(
                "/v1/completions",
                Documents.overlay(
                        Map.of(
                                "prompt",
                                "Once upon a time",
                                "max_tokens",
                                40,
                                "seed",
                                5,
                                "ignore_eos",
                                true,
                                "logprobs",
                                1),
                        changes));
    }

    private static double[] scores(Map<String, ?> changes) {
        return scoresOf(complete(changes).json().at("/choices/0"));
    }

    private static double[] scoresOf(JsonNode choice) {
        return choice.at("/logprobs/token_logprobs")
                .valueStream()
                .mapToDouble(JsonNode::asDouble)
                .toArray();
    }

    /** The JIT compiler reorders vector sums, which moves a score by about 1e-6; another token moves it by about 1. */
    private static boolean same(double[] a, double[] b) {
        return a.length == b.length && IntStream.range(0, a.length).allMatch(i -> Math.abs(a[i] - b[i]) < 1e-4);
    }

    @Test
    void eachWayOfLeavingOneChoiceGivesTheGreedyText() {
        double[] greedy = scores(Map.of("temperature", 0));

        assertThat(greedy).hasSize(40);
        assertThat(same(greedy, scores(Map.of("temperature", 2)))).isFalse();
        assertThat(Stream.of(Map.of("top_k", 1), Map.of("top_p", 1e-6), Map.of("min_p", 1))
                        .map(limit -> scores(Documents.overlay(Map.of("temperature", 2), limit))))
                .allMatch(limited -> same(limited, greedy));
    }

    @ParameterizedTest
    @ValueSource(strings = {"presence_penalty", "frequency_penalty"})
    void penaltiesChangeWhatIsSampled(String penalty) {
        assertThat(same(scores(Map.of("temperature", 0, penalty, -2)), scores(Map.of("temperature", 0, penalty, 2))))
                .isFalse();
    }

    @Test
    void candidatesShareThePromptButNotEachOthersTokens() {
        JsonNode greedy = complete(Map.of("n", 3, "temperature", 0)).json();

        assertThat(greedy.path("choices"))
                .hasSize(3)
                .allMatch(choice -> same(scoresOf(choice), scoresOf(greedy.at("/choices/0"))));
        assertThat(greedy.at("/usage/completion_tokens").asInt()).isEqualTo(120);
        assertThat(complete(Map.of("n", 3))
                        .json()
                        .path("choices")
                        .valueStream()
                        .map(choice -> choice.path("text"))
                        .distinct())
                .hasSize(3);
    }

    @Test
    void concurrentRequestsGetWhatTheyWouldGetAlone() {
        List<Map<String, ?>> requests = IntStream.range(0, 8)
                .<Map<String, ?>>mapToObj(i -> Map.of("prompt", "Story " + i))
                .toList();

        List<double[]> together = requests.stream()
                .gather(Gatherers.mapConcurrent(8, EmbeddedServerTest::scores))
                .toList();

        assertThat(IntStream.range(0, 8)).allMatch(i -> same(together.get(i), scores(requests.get(i))));
    }

    @Test
    void stopsBeforeAStoppingWordAndStreamsTheSameText() {
        String whole = complete(Map.of()).text();
        String word = Pattern.compile("\\p{Alnum}")
                .matcher(whole)
                .results()
                .skip(2)
                .findFirst()
                .orElseThrow()
                .group();

        Answer stopped = complete(Map.of("stop", word));
        List<String> events = complete(Map.of("stop", List.of(word), "stream", true))
                .body()
                .lines()
                .filter(line -> !line.isEmpty())
                .map(line -> line.substring("data: ".length()))
                .toList();

        assertThat(stopped.text()).isEqualTo(whole.substring(0, whole.indexOf(word)));
        assertThat(stopped.json().at("/choices/0/finish_reason").asText()).isEqualTo("stop");
        assertThat(events.getLast()).isEqualTo("[DONE]");
        assertThat(events.subList(0, events.size() - 1).stream()
                        .map(event -> new Answer(200, event).text())
                        .collect(joining()))
                .isEqualTo(stopped.text());
    }

    @Test
    void countsLongAndNonAsciiTextWithTheModelsTokenizer() {
        assertThat(post("/tokenize", Map.of("prompt", "é🐎".repeat(200) + "</s>"))
                        .json()
                        .path("count")
                        .asInt())
                .isEqualTo(6 * 200 + 1);
    }

    @Test
    void usesTheWholeContextAndNoMore() {
        assertThat(scores(Map.of("prompt", "a".repeat(CONTEXT - 40)))).hasSize(40);
        assertThat(complete(Map.of("prompt", "a".repeat(CONTEXT - 39))))
                .matches(answer -> answer.status() == 400 && answer.body().contains("maximum context length"));
    }

    @Test
    void refusesWhatItWouldNotHonour() {
        assertThat(complete(Map.of("logit_bias", Map.of("1", 5))).status()).isEqualTo(400);
        assertThat(complete(Map.of("prompt", "")).status()).isEqualTo(400);
        assertThat(complete(Map.of("model", "another")).status()).isEqualTo(404);
        assertThat(send(new Request.Builder().url(url + "/health").header("Origin", "http://page.test"))
                        .status())
                .isEqualTo(403);
    }

    @Test
    void itsMetricsCountCandidatesRepliesTokensAndLatencies() {
        var counters = new ReplicaCounters(Instant.MAX);
        Function<Integer, MetricPoint> scrape = second -> counters.next(
                Instant.ofEpochSecond(second),
                Scrape.of(MetricsText.parse(
                                send(new Request.Builder().url(url + "/metrics"))
                                        .body(),
                                Scrape.WANTED))
                        .orElseThrow(),
                15,
                0);
        var _ = scrape.apply(15);
        complete(Map.of("n", 3, "max_tokens", 4, "ignore_eos", true));
        MetricPoint point = scrape.apply(30);

        assertThat(MetricHistory.figures(point))
                .containsEntry("requests", 3L)
                .containsEntry("replies", 1L)
                .containsEntry("errors", 0L)
                .containsEntry("generation_tokens", 12L)
                .containsEntry("running", 0.0)
                .containsEntry("waiting", 0.0);
        assertThat(List.of(point.latency().total(), point.firstToken().total())).containsOnly(3L);
    }
}
