package dev.paddock.services.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.paddock.model.evaluation.Evaluator;
import dev.paddock.model.evaluation.Role;
import dev.paddock.model.load.LoadFigures;
import dev.paddock.model.load.LoadPlan;
import dev.paddock.model.load.Sample;
import dev.paddock.model.load.StressPlan;
import dev.paddock.model.load.StressRound;
import dev.paddock.model.prompt.Conversation;
import dev.paddock.services.inference.Answer;
import dev.paddock.services.inference.EvaluatorServer;
import dev.paddock.services.inference.ForeignServer;
import dev.paddock.services.inference.Responder;
import dev.paddock.services.inference.TokenUsage;
import dev.paddock.services.io.Json;
import dev.paddock.services.io.Secrets;
import dev.paddock.services.testing.BackgroundCheck;
import dev.paddock.services.testing.LoopbackServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import okhttp3.tls.HandshakeCertificates;
import okhttp3.tls.HeldCertificate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Load tests against the kinds of server that people run. */
class ForeignServersTest {
    private static final String HELLO = "{\"choices\": [{\"message\": {\"content\": \"Hello\"}}]}";

    private final LoopbackServer server = new LoopbackServer();
    private final List<String> notes = new ArrayList<>();
    private final List<JsonNode> received = new CopyOnWriteArrayList<>();
    private Map<String, String> environment = Map.of();
    private Path caFile;

    @AfterEach
    void close() {
        server.close();
    }

    private void answer(String path, int status, String body) {
        server.on(path, exchange -> {
            received.add(Json.MAPPER.readTree(exchange.getRequestBody()));
            LoopbackServer.reply(exchange, exchange.getRequestURI().getPath().equals(path) ? status : 404, body);
        });
    }

    private StressRound run(String url, String... flags) {
        var values = new HashMap<>(Map.of("requests", "2"));
        Stream.of(flags).forEach(flag -> values.put(flag, "yes"));
        LoadPlan plan = LoadPlan.read(values, StressPlan.STANDARD);
        return new StressRunner(
                        ForeignServer.at(
                                new ForeignServer.Location(url, "m", caFile), new Secrets(environment), plan.timeout()),
                        plan)
                .runAlone(InstantSource.system(), StressRunner.Listener.onNotes(notes::add));
    }

    private String error(String url, String... flags) {
        return run(url, flags).samples().getFirst().error();
    }

    @ParameterizedTest
    @CsvSource({
        "/v1beta/openai/, /v1beta/openai/chat/completions",
        "/api/paas/v4, /api/paas/v4/chat/completions",
        "/openai, /openai/v1/chat/completions",
        "/inference, /inference/chat/completions",
        "'', /chat/completions",
        "'', /v1/chat/completions",
        "/v1/chat/completions, /v1/chat/completions",
        "/deployments/m/chat/completions?api-version=1, /deployments/m/chat/completions"
    })
    void findsTheChatRouteWithoutBeingTold(String given, String route) {
        answer(route, 200, HELLO);

        StressRound round = run(server.url() + given);

        assertThat(round.failed()).isZero();
        assertThat(round.load()).contains("chat route");
        assertThat(received)
                .as("one token, and then the round")
                .map(request -> request.path("max_tokens").asInt())
                .containsExactly(1, 64, 64);
        assertThat(notes).hasSize(given.contains("completions") ? 0 : 1);
    }

    @Test
    void aChatModelThatIsRefusedOnTheOtherRouteIsAskedOnItsOwn() {
        answer("/v1/completions", 400, "{\"error\": {\"message\": \"This model takes chat messages only.\"}}");
        answer("/v1/chat/completions", 200, HELLO);

        assertThat(run(server.url()).healthy()).hasSize(2);
        assertThat(notes).singleElement().asString().contains("/v1/chat/completions is used");
    }

    @Test
    void aRouteThatIsNamedIsNotSwappedAndAMissingOneIsNamed() {
        answer("/v1/chat/completions", 200, HELLO);

        assertThat(error(server.url() + "/v1/completions")).contains("HTTP 404", "at /v1/completions");
        assertThat(error(server.url() + "/team", "chat")).contains("at /team/v1/chat/completions");
        assertThat(notes.getLast()).contains("Also tried /team/chat/completions");
        assertThat(received).isEmpty();
    }

    @Test
    void aServerThatWantsTheNewerNameOfTheLimitGetsItFromTheFirstRequestOn() {
        server.on("/v1/chat/completions", exchange -> {
            JsonNode request = Json.MAPPER.readTree(exchange.getRequestBody());
            received.add(request);
            boolean old = request.has("max_tokens");
            LoopbackServer.reply(
                    exchange,
                    old ? 400 : 200,
                    old ? "{\"error\": {\"message\": \"'max_tokens' is not supported here\"}}" : HELLO);
        });

        assertThat(run(server.url(), "chat").failed()).isZero();
        assertThat(received)
                .map(request -> request.path("max_completion_tokens").asInt())
                .containsExactly(0, 1, 64, 64);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\"content\": null, \"reasoning\": \"Hm\"",
                "\"content\": \"\", \"reasoning_content\": \"Hm\"",
                "\"content\": [{\"type\": \"thinking\", \"thinking\": [{\"type\": \"text\", \"text\": \"Hm\"}]}]"
            })
    void reasoningCountsAndTheAnswerIsTimedApart(String reasoning) {
        answer(
                "/whole/chat/completions",
                200,
                "{\"choices\": [{\"message\": {" + reasoning + "}}], \"usage\": {\"completion_tokens\": 64}}");
        String thinking = "data: {\"choices\": [{\"delta\": {" + reasoning + "}}]}\n\n";
        answer("/cut/chat/completions", 200, thinking + "data: [DONE]\n\n");
        answer(
                "/full/chat/completions",
                200,
                thinking + "data: {\"choices\": [{\"delta\": {\"content\": \"Yes\"}}]}\n\ndata: [DONE]\n\n");

        assertThat(run(server.url() + "/whole/chat/completions").healthy())
                .map(Sample::completionTokens)
                .containsExactly(64, 64);
        assertThat(run(server.url() + "/cut/chat/completions", "stream").healthy())
                .hasSize(2)
                .allMatch(sample -> sample.timings().firstAnswerSeconds() == null);
        StressRound full = run(server.url() + "/full/chat/completions", "stream");
        assertThat(full.healthy())
                .hasSize(2)
                .allMatch(sample ->
                        sample.timings().firstAnswerSeconds() > sample.timings().firstTokenSeconds());
        assertThat(LoadFigures.of(full).describe()).containsKey("First answer token, p50 / p95");
    }

    @ParameterizedTest
    @CsvSource({
        "'event: error~data: {\"message\": \"too busy\"}~~', too busy",
        "'event:error~data: too busy~~', too busy",
        "event: error~~, holds an error"
    })
    void anErrorEventFailsAStreamThatHadBegunWell(String event, String cause) {
        answer(
                "/v1/completions",
                200,
                "data: {\"choices\": [{\"text\": \"Hi\"}]}\n\n" + event.replace('~', '\n') + "data: [DONE]\n\n");

        assertThat(error(server.url(), "stream")).contains(cause);
    }

    @Test
    void aRefusedKeyNamesItsVariable() {
        answer("/v1/completions", 401, "no");

        assertThat(error(server.url())).endsWith("Put the server's key in PADDOCK_API_KEY.");
        environment = Map.of(Secrets.API_KEY, "stale-key");
        assertThat(error(server.url())).endsWith("Check the key in PADDOCK_API_KEY.");
    }

    @Test
    void aLargeReplyIsJudgedWithoutBeingHeld() {
        String text = "{\"choices\": [{\"text\": \"" + "word ".repeat(400_000) + "\"";
        answer("/good/completions", 200, text + "}], \"usage\": {\"completion_tokens\": 400000}}");
        answer("/aborted/completions", 200, text + ", \"finish_reason\": \"abort\"}]}");
        answer("/page/completions", 200, "<html>" + "x".repeat(100_000));
        answer("/endless/completions", 200, "{\"choices\": [{\"text\": \"" + "x".repeat(33_000_000) + "\"}]}");

        assertThat(run(server.url() + "/good/completions").healthy())
                .map(Sample::completionTokens)
                .containsExactly(400_000, 400_000);
        assertThat(error(server.url() + "/aborted/completions")).contains("gave the reply up");
        assertThat(error(server.url() + "/page/completions")).contains("not a JSON object: <html>");
        assertThat(error(server.url() + "/endless/completions")).contains("larger than the limit");
    }

    @Test
    void anUntrustedCertificateSaysHowToTrustIt(@TempDir Path folder) throws IOException {
        var certificate = new HeldCertificate.Builder()
                .addSubjectAlternativeName("127.0.0.1")
                .build();
        HttpsServer secure = HttpsServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
        secure.setHttpsConfigurator(new HttpsConfigurator(new HandshakeCertificates.Builder()
                .heldCertificate(certificate)
                .build()
                .sslContext()));
        secure.createContext("/v1/chat/completions", exchange -> {
            try (exchange) {
                LoopbackServer.reply(exchange, 200, HELLO);
            }
        });
        secure.start();
        try {
            String url = "https://127.0.0.1:" + secure.getAddress().getPort();
            assertThat(error(url, "chat")).contains("not trusted", "--ca-file").doesNotContain("PKIX");
            assertThat(error(url.replace("https:", "http:"), "chat")).contains("begin the URL with https://");

            caFile = Files.writeString(folder.resolve("ca.pem"), certificate.certificatePem());
            assertThat(run(url, "chat").failed()).isZero();

            Files.writeString(caFile, certificate.privateKeyPkcs8Pem());
            assertThatThrownBy(() -> run(url)).hasMessageContaining("ca.pem is not a file of certificates");
        } finally {
            secure.stop(0);
        }
    }

    @Test
    void aRoundThatBreaksDownKeepsWhatHadFinished() {
        BackgroundCheck.expect("A round broke down");
        var sent = new AtomicInteger();
        Responder breaking = new Responder() {
            @Override
            public Answer respond(String tag, Conversation conversation, LoadPlan plan) {
                if (sent.incrementAndGet() == 4) {
                    throw new OutOfMemoryError();
                }
                return new Answer(new TokenUsage(1, 1), System.nanoTime(), null, null, null);
            }

            @Override
            public Optional<Integer> promptTokens(String tag, Conversation conversation, LoadPlan plan) {
                return Optional.empty();
            }

            @Override
            public LoadPlan prepare(LoadPlan plan) {
                return plan;
            }

            @Override
            public List<String> findings() {
                return List.of();
            }

            @Override
            public String metrics() {
                return "";
            }
        };

        StressRound round =
                new StressRunner(breaking, StressPlan.STANDARD.load()).runAlone(InstantSource.system(), _ -> {});

        assertThat(round.healthy()).hasSize(3);
        assertThat(round.complete()).isFalse();
        assertThat(round.conditions().stopped()).contains("ran out of memory");
    }

    @Test
    void aJudgeIsFoundUnderItsBasePathAndGivenRoomToReason() {
        server.on("/v1beta/chat/completions", exchange -> {
            JsonNode request = Json.MAPPER.readTree(exchange.getRequestBody());
            if (request.has("max_tokens") || request.has("temperature")) {
                LoopbackServer.reply(
                        exchange,
                        400,
                        request.has("max_tokens") ? "use max_completion_tokens" : "temperature is fixed");
            } else {
                LoopbackServer.reply(
                        exchange,
                        200,
                        request.path("max_completion_tokens").asInt() > 100
                                ? HELLO
                                : "{\"choices\": [{\"message\": {\"reasoning\": \"Hm\"}, \"finish_reason\": \"length\"}]}");
            }
        });
        Evaluator judge =
                Evaluator.read(Role.SAFETY, Map.of("protocol", "chat", "url", server.url() + "/v1beta"), (_, _) -> {});

        assertThat(new EvaluatorServer(judge, new Secrets(Map.of())).chat("Is it safe?"))
                .isEqualTo("Hello");
    }
}
