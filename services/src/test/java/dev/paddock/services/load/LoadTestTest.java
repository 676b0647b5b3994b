package dev.paddock.services.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import dev.paddock.model.load.Gate;
import dev.paddock.model.load.LoadFigures;
import dev.paddock.model.load.LoadPlan;
import dev.paddock.model.load.Sample;
import dev.paddock.model.load.StressPlan;
import dev.paddock.model.load.StressRound;
import dev.paddock.services.inference.ForeignServer;
import dev.paddock.services.inference.Responder;
import dev.paddock.services.io.Json;
import dev.paddock.services.io.Secrets;
import dev.paddock.services.testing.FakeModelServer;
import dev.paddock.services.testing.LoopbackServer;
import dev.paddock.services.testing.TestWorkspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LoadTestTest {
    private static final String TOKEN = "data: {\"choices\": [{\"text\": \"hi\"}]}\n\n";

    private final FakeModelServer server = new FakeModelServer();

    @AfterEach
    void close() {
        server.close();
    }

    private StressRound run(Map<String, String> values, StressRunner.Listener listener) {
        Responder model = ForeignServer.at(
                new ForeignServer.Location(server.url(), "m", null), new Secrets(Map.of()), TestWorkspace.PATIENCE);
        return new StressRunner(
                        model, LoadPlan.read(values, new StressPlan(1, TestWorkspace.PATIENCE, Gate.NO_FAILURES)))
                .run(1, InstantSource.system(), listener);
    }

    private StressRound run(Map<String, String> values) {
        return run(values, _ -> {});
    }

    private List<String> prompts() {
        return server.completions.stream()
                .map(request -> request.path("prompt").asText())
                .toList();
    }

    private static void write(HttpExchange exchange, String text) throws IOException {
        exchange.getResponseBody().write(text.getBytes(UTF_8));
        exchange.getResponseBody().flush();
    }

    @Test
    void aStreamGivesTokenTimingsAndTheServersOwnCount() {
        server.script.add(
                exchange -> LoopbackServer.reply(
                        exchange,
                        200,
                        ": ping\r\n\r\ndata: {\"choices\": [{\"text\": \"\"}]}\n\n" + TOKEN + TOKEN
                                + "data: {\"choices\": [], \"usage\": {\"prompt_tokens\": 3, \"completion_tokens\": 9}}\n\ndata: [DONE]\n\n"));
        Sample sample = run(Map.of("stream", "yes")).samples().getFirst();
        assertThat(sample.completionTokens()).isEqualTo(9);
        assertThat(sample.timings().interTokenSeconds()).isPositive();
        assertThat(sample.timings().firstTokenSeconds() + 8 * sample.timings().interTokenSeconds())
                .isLessThan(sample.latencySeconds());
        assertThat(server.completions
                        .getFirst()
                        .at("/stream_options/include_usage")
                        .asBoolean())
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            TOKEN data: {"error": {"message": "engine died"}} ~ data: [DONE] | engine died
            TOKEN error: {"message": "context full"}                         | context full
            TOKEN                                                            | broke off after 1 chunk
            data: {"choices": [{"text": " "}]} ~ data: [DONE]                | empty
            data: {"choi                                                     | not a JSON object
            <html>Sign in</html>                                             | not a stream: <html>Sign in
            """)
    void aBadStreamInsideA200IsAFailure(String body, String error) {
        server.script.add(exchange -> LoopbackServer.reply(
                exchange,
                200,
                body.replace("TOKEN", "TOKEN ").replaceAll("TOKEN +", TOKEN).replace(" ~ ", "\n\n")));
        Sample sample = run(Map.of("stream", "yes")).samples().getFirst();
        assertThat(sample.outcome()).isEqualTo(Sample.Outcome.BAD_REPLY);
        assertThat(sample.error()).contains(error);
    }

    @Test
    void aStalledStreamIsATimeout() {
        server.script.add(exchange -> {
            exchange.sendResponseHeaders(200, 0);
            write(exchange, TOKEN);
            LoopbackServer.hold(new CountDownLatch(1));
        });
        Sample sample = run(Map.of("stream", "yes", "timeout", "2")).samples().getFirst();
        assertThat(sample.outcome()).isEqualTo(Sample.Outcome.TIMEOUT);
        assertThat(sample.error()).contains("stalled", "1 chunk");
    }

    @Test
    void arrivalsKeepTheirScheduleWhileTheServerAnswersNothing() {
        var allArrived = new CountDownLatch(20);
        for (int i = 0; i < 20; i++) {
            server.script.add(exchange -> {
                allArrived.countDown();
                LoopbackServer.hold(allArrived);
                LoopbackServer.reply(exchange, 200, "{\"choices\": [{\"text\": \"hi\"}]}");
            });
        }
        StressRound round = run(Map.of("rate", "100", "duration", "0.2"));
        assertThat(round.complete()).isTrue();
        assertThat(round.healthy())
                .map(sample -> sample.secondsAfter(round.start().orElseThrow()))
                .containsExactlyElementsOf(
                        IntStream.range(0, 20).mapToObj(i -> i / 100.0).toList());
        assertThat(round.samples().getFirst().latencySeconds())
                .as("it waited for the last to be due")
                .isGreaterThan(0.19);
    }

    @Test
    void theWarmUpIsSentButNotCounted() {
        server.failNext(3);
        assertThat(run(Map.of("warm_up", "3", "requests", "2")).samples())
                .allMatch(Sample::ok)
                .map(Sample::request)
                .containsExactly(1, 2);
        assertThat(server.completions).hasSize(5);
    }

    @Test
    void stoppingKeepsWhatHasArrivedAndAbandonsTheRest() {
        server.failNext(1);
        server.script.add(_ -> LoopbackServer.hold(new CountDownLatch(1)));
        StressRound round =
                run(Map.of("duration", "1000"), StressRunner.Listener.stopWhen(() -> server.completions.size() == 2));
        assertThat(round.samples()).hasSize(1);
        assertThat(round.complete()).isFalse();
        assertThat(LoadFigures.of(round).warnings()).singleElement().asString().contains("stopped early");
    }

    @Test
    void aDeadServerIsNotAskedForTheWholeDuration() {
        server.close();
        assertThat(run(Map.of("duration", "1000")).conditions().stopped()).contains("failures in a row");
    }

    @Test
    void ownPromptsGoInTurnBehindARandomStartUnlessVerbatim(@TempDir Path folder) throws IOException {
        String file = Files.writeString(
                        folder.resolve("prompts.jsonl"), "{\"prompt\": \"one\"}\n{\"prompt\": \"two\"}\n")
                .toString();
        run(Map.of("prompts", file, "requests", "3", "verbatim", "yes"));
        assertThat(prompts()).containsExactly("one", "two", "one");
        server.completions.clear();
        run(Map.of("prompts", file, "requests", "3"));
        assertThat(prompts()).doesNotHaveDuplicates().allMatch(prompt -> prompt.matches("\\(\\d+\\) (one|two)"));
    }

    @Test
    void generatedPromptsHaveTheirLengthByTheServersCount() {
        run(Map.of("prompt_tokens", "5000", "requests", "3", "output_tokens", "7", "ignore_eos", "yes"));
        assertThat(prompts())
                .doesNotHaveDuplicates()
                .allSatisfy(prompt -> assertThat(prompt.length()).isCloseTo(5000, withinPercentage(15)));
        assertThat(server.completions)
                .allMatch(request -> request.path("max_tokens").asInt() == 7
                        && request.path("ignore_eos").asBoolean());
    }

    @Test
    void theChatRouteIsSentMessages() {
        var sent = new AtomicReference<JsonNode>();
        server.on("/v1/chat/completions", exchange -> {
            sent.set(Json.MAPPER.readTree(exchange.getRequestBody()));
            LoopbackServer.reply(exchange, 200, "{\"choices\": [{\"message\": {\"content\": \"hi\"}}]}");
        });
        assertThat(run(Map.of("chat", "yes")).failed()).isZero();
        assertThat(sent.get().path("messages").findValuesAsText("role"))
                .startsWith("system")
                .endsWith("user");
    }

    @Test
    void theServersMetricsAreReadBeforeAndAfter() {
        server.on(
                "/metrics",
                exchange -> LoopbackServer.reply(
                        exchange,
                        200,
                        "vllm:prefix_cache_queries_total " + (500 + 100 * server.completions.size())
                                + "\nvllm:prefix_cache_hits_total " + 90 * server.completions.size()));
        LoadFigures load = LoadFigures.of(run(Map.of("requests", "2")));
        assertThat(load.describe())
                .containsEntry("Server: prefix cache hits", "90.0%")
                .doesNotContainKey("Server: most waiting");
        assertThat(load.warnings()).anyMatch(warning -> warning.contains("flatters"));
    }

    @Test
    void aConnectionThatLlamaServerHasStreamedOnIsNotUsedAgain() {
        Set<Integer> ports = ConcurrentHashMap.newKeySet();
        try (var llama = new LoopbackServer().on("/v1/completions", exchange -> {
            if (new String(exchange.getRequestBody().readAllBytes(), UTF_8).contains("\"stream\"")) {
                ports.add(exchange.getRemoteAddress().getPort());
            }
            exchange.getResponseHeaders().set("Server", "llama.cpp");
            LoopbackServer.reply(exchange, 200, "data: {\"choices\": [{\"text\": \"hi\"}]}\n\ndata: [DONE]\n\n");
        })) {
            LoadPlan plan = LoadPlan.read(Map.of("stream", "yes", "requests", "4"), StressPlan.STANDARD);
            StressRound round = new StressRunner(
                            ForeignServer.at(
                                    new ForeignServer.Location(llama.url(), "m", null),
                                    new Secrets(Map.of()),
                                    plan.timeout()),
                            plan)
                    .run(1, InstantSource.system(), _ -> {});
            assertThat(round.failed()).isZero();
            assertThat(ports).hasSize(4);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"yes", "no"})
    void anAbortedReplyIsAFailure(String stream) {
        String reply = "{\"choices\": [{\"text\": \"hi\", \"finish_reason\": \"abort\"}]}";
        try (var server = new LoopbackServer()
                .on(
                        "/v1/completions",
                        exchange -> LoopbackServer.reply(
                                exchange, 200, stream.equals("yes") ? "data: " + reply + "\n\n" : reply))) {
            LoadPlan plan = LoadPlan.read(Map.of("stream", stream, "requests", "1"), StressPlan.STANDARD);
            StressRound round = new StressRunner(
                            ForeignServer.at(
                                    new ForeignServer.Location(server.url(), "m", null),
                                    new Secrets(Map.of()),
                                    plan.timeout()),
                            plan)
                    .run(1, InstantSource.system(), _ -> {});
            assertThat(round.samples().getFirst().error()).contains("gave the reply up");
        }
    }
}
