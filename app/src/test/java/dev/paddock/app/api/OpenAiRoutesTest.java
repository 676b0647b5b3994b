package dev.paddock.app.api;

import static dev.paddock.services.testing.TestWorkspace.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpHandler;
import dev.paddock.model.endpoint.Member;
import dev.paddock.model.evaluation.Role;
import dev.paddock.model.fields.Documents;
import dev.paddock.model.prompt.Conversation;
import dev.paddock.model.subject.EndpointName;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Action;
import dev.paddock.model.submission.Status;
import dev.paddock.services.endpoint.Endpoints;
import dev.paddock.services.io.Json;
import dev.paddock.services.routing.Router;
import dev.paddock.services.testing.LoopbackServer;
import dev.paddock.services.testing.ServicesTest;
import dev.paddock.services.testing.TestPostgres;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OpenAiRoutesTest extends ServicesTest {
    private static final EndpointName CHAT = new EndpointName("chat");
    private static final List<Map<String, String>> HELLO =
            List.of(Map.of("role", "system", "content", "Be brief."), Map.of("role", "user", "content", "Hello"));

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private Router router;
    private ApiServer server;
    private String token;
    private SubmissionId single;

    @BeforeEach
    void listen() {
        fixture.useCluster(Map.of());
        fixture.startEngine();
        single = fixture.submit(Map.of(
                "formatter",
                "chatml",
                "generation_params",
                Map.of("best_of", 1, "temperature", 0.4, "stopping_words", List.of("User:"))));
        fixture.settle(single);
        fixture.services.endpoints().create(CHAT, List.of(new Member(single, 1)), true, Endpoints.Route.ENGINE, "");
        token = fixture.services
                .tokens()
                .create("app", Map.of("role", "client"))
                .secret();
        router = fixture.router();
        server = ApiServer.forEngine(
                fixture.services, router, fixture.store.secrets(), ApiServer.address("127.0.0.1:0"), null);
    }

    @AfterEach
    void stop() {
        client.shutdownNow();
        server.close();
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + server.port() + path))
                .header("Authorization", "Bearer " + token);
    }

    private CompletableFuture<HttpResponse<String>> begin(Map<String, ?> fields) {
        String body = Json.write(Documents.overlay(Map.of("model", "chat", "messages", HELLO), fields));
        return client.sendAsync(
                        request("/v1/chat/completions")
                                .POST(HttpRequest.BodyPublishers.ofString(body))
                                .build(),
                        HttpResponse.BodyHandlers.ofString())
                .thenApply(reply -> {
                    Contract.check(
                            "POST /v1/chat/completions",
                            body,
                            reply.statusCode(),
                            reply.headers().firstValue("Content-Type").orElse(""),
                            reply.body());
                    return reply;
                });
    }

    private JsonNode ask(Map<String, ?> fields) {
        return Json.read(begin(fields).join().body(), JsonNode.class);
    }

    private SubmissionId blendWithACluster() {
        SubmissionId other = fixture.submitToCluster("acme/chat");
        fixture.settle(other);
        fixture.services.endpoints().set(CHAT, List.of(new Member(single, 1), new Member(other, 1)), null, "");
        eventually().until(() -> ask(Map.of()).path("model").asText().equals(other.toString()));
        return other;
    }

    private static HttpHandler streaming(CountDownLatch last, boolean whole, String... pieces) {
        return exchange -> {
            exchange.sendResponseHeaders(200, 0);
            try (var out = exchange.getResponseBody()) {
                for (String piece : pieces) {
                    out.write(("data: " + Json.write(Map.of("choices", List.of(Map.of("text", piece)))) + "\n\n")
                            .getBytes(UTF_8));
                    out.flush();
                }
                LoopbackServer.hold(last);
                out.write((whole
                                ? "data: {\"choices\":[{\"finish_reason\":\"length\"}],\"usage\":{\"prompt_tokens\":3,\"completion_tokens\":4}}\n\ndata: [DONE]\n\n"
                                : "")
                        .getBytes(UTF_8));
            }
        };
    }

    private static List<JsonNode> chunks(String stream) {
        return stream.lines()
                .filter(line -> line.startsWith("data: {"))
                .map(line -> Json.read(line.substring(6), JsonNode.class))
                .toList();
    }

    @Test
    void aReplyComesThroughTheFormatterWithWhatWasRatedAndWhatTheCallerMayOverride() throws IOException {
        JsonNode reply = ask(Map.of(
                "top_p",
                0.5,
                "max_tokens",
                5000,
                "stop",
                "END",
                "n",
                1,
                "messages",
                List.of(Map.of("role", "user", "content", List.of(Map.of("type", "text", "text", "a private word"))))));

        JsonNode sent = target.model.completions.getLast();
        assertThat(sent.path("prompt").asText())
                .endsWith("<|im_start|>user\na private word<|im_end|>\n<|im_start|>assistant\n");
        assertThat(Stream.of("temperature", "top_p", "max_tokens", "stop")
                        .map(key -> sent.path(key).toString()))
                .containsExactly("0.4", "0.5", "64", "[\"User:\",\"END\"]");
        assertThat(Stream.of("/model", "/choices/0/message/content", "/choices/0/finish_reason", "/usage/total_tokens")
                        .map(at -> reply.at(at).asText()))
                .containsExactly(single.toString(), "reply 0", "stop", "8");
        eventually().until(() -> fixture.services.endpoints().get(CHAT).total().requests() == 1);
        assertThat(fixture.dump()).doesNotContain("a private word");
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 430, 600, 900, 3000})
    void thePromptIsTheOneThatChatWouldSendWhateverItsLength(int length) {
        for (int memory : List.of(0, length)) {
            String text = "x".repeat(length - memory + 1);
            fixture.services
                    .chat()
                    .chat(
                            single,
                            Conversation.opening("", "m".repeat(memory))
                                    .with("User", "Hi")
                                    .with("Assistant", text)
                                    .with("User", "And?"));
            String rated = target.model.completions.getLast().path("prompt").asText();

            ask(Map.of(
                    "messages",
                    List.of(
                            Map.of("role", "system", "content", "m".repeat(memory)),
                            Map.of("role", "user", "content", "Hi"),
                            Map.of("role", "assistant", "content", text),
                            Map.of("role", "user", "content", "And?"))));

            assertThat(target.model.completions.getLast().path("prompt").asText())
                    .isEqualTo(rated);
        }
    }

    @Test
    void theBestOfSeveralIsChosenByTheRewardModelAndStreamedWhole() {
        fixture.use(Role.REWARD, Map.of());
        fixture.evaluator.score = text -> text.contains("reply 2") ? 1 : 0;
        SubmissionId several = fixture.deploy();

        assertThat(ask(Map.of("model", several.toString()))
                        .at("/choices/0/message/content")
                        .asText())
                .isEqualTo("reply 2");
        assertThat(chunks(begin(Map.of("model", several.toString(), "stream", true))
                                .join()
                                .body())
                        .getFirst()
                        .at("/choices/0/delta/content")
                        .asText())
                .isEqualTo("reply 2");
    }

    @Test
    void aStreamIsCutAsAWholeReplyIs() {
        target.model.script.add(streaming(new CountDownLatch(0), true, " Hi", " there", " Us", "er: no"));

        String stream = begin(Map.of("stream", true, "stream_options", Map.of("include_usage", true)))
                .join()
                .body();

        assertThat(chunks(stream))
                .map(chunk -> chunk.at("/choices/0/delta/content").asText()
                        + chunk.at("/choices/0/finish_reason").asText("")
                        + chunk.at("/usage/total_tokens").asText())
                .containsExactly("Hi", " there", "stop", "7");
        assertThat(stream).endsWith("data: [DONE]\n\n");
    }

    @Test
    void aMemberThatFailsBeforeItsFirstByteIsPassedOverAndOneThatBreaksOffSaysSo() {
        target.model.script.add(streaming(new CountDownLatch(0), false, "Hi"));
        assertThat(chunks(begin(Map.of("stream", true)).join().body())
                        .getLast()
                        .at("/error/message")
                        .asText())
                .contains("broke off");

        SubmissionId other = blendWithACluster();
        target.model.failNext(1000);
        assertThat(Stream.generate(() -> begin(Map.of("stream", true)).join()).limit(20))
                .allMatch(reply ->
                        reply.headers().firstValue("Paddock-Submission").equals(Optional.of(other.toString())));
        eventually()
                .until(() -> fixture.services
                                .endpoints()
                                .get(CHAT)
                                .members()
                                .getFirst()
                                .traffic()
                                .errors()
                        > 1);

        fixture.cluster.model.close();
        assertThat(ask(Map.of()).at("/error/message").asText())
                .isEqualTo("No version of chat is answering. Try again in a moment.");
    }

    @Test
    void aUserStaysWithOneMember() {
        blendWithACluster();

        List<Set<String>> versions = IntStream.range(0, 12)
                .mapToObj(user -> Stream.generate(() ->
                                ask(Map.of("user", "user" + user)).path("model").asText())
                        .limit(4)
                        .collect(Collectors.toSet()))
                .distinct()
                .toList();

        assertThat(versions).hasSize(2).allMatch(ofOne -> ofOne.size() == 1);
    }

    @Test
    void aTeardownWaitsForTheStreamsThatItsServerHas() {
        var last = new CountDownLatch(1);
        target.model.script.add(streaming(last, true, "Hi"));
        CompletableFuture<HttpResponse<String>> stream = begin(Map.of("stream", true));
        eventually().until(target.model.script::isEmpty);
        blendWithACluster();

        fixture.act(Action.TEARDOWN, single);
        fixture.untilAt(single, "Release waiting");
        assertThat(target.servers.existing).isNotEmpty();
        last.countDown();

        assertThat(stream.join().body()).endsWith("[DONE]\n\n");
        assertThat(fixture.settle(single)).isEqualTo(Status.TORNDOWN);
    }

    @Test
    @EnabledIfEnvironmentVariable(named = TestPostgres.ADDRESS, matches = ".+")
    void requestsGoOnWhileTheStoreHangs() {
        TestPostgres.jdbi(fixture.postgres).useTransaction(sql -> {
            sql.execute("LOCK TABLE tokens, submissions, endpoints, endpoint_members, endpoint_traffic, evaluators");

            assertThat(Stream.generate(() -> begin(Map.of()).join().statusCode())
                            .limit(50))
                    .containsOnly(200);
        });
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "tools|[{\"type\": \"function\"}]",
                "n|2",
                "seed|1",
                "response_format|{\"type\": \"json_object\"}",
                "temperature|3",
                "messages|[]",
                "messages|[{\"role\": \"user\", \"content\": [{\"type\": \"image_url\"}]}]",
                "messages|[{\"role\": \"tool\", \"content\": \"1\"}]"
            })
    void whatWouldNotBeHonouredIsRefusedByName(String field, String json) {
        int before = target.model.completions.size();

        assertThat(ask(Map.of(field, Json.read(json, Object.class)))
                        .at("/error/param")
                        .asText())
                .isEqualTo(field);
        assertThat(target.model.completions).hasSize(before);
    }

    @Test
    void aTokenCanBeLimitedToEndpointsAndRevoked() {
        token = fixture.services
                .tokens()
                .create("narrow", Map.of("role", "client", "endpoints", "chat, other"))
                .secret();

        assertThat(Json.read(
                                client.sendAsync(request("/v1/models").build(), HttpResponse.BodyHandlers.ofString())
                                        .join()
                                        .body(),
                                JsonNode.class)
                        .findValuesAsText("id"))
                .containsExactly("chat");
        assertThat(ask(Map.of("model", single.toString())).at("/error/code").asText())
                .isEqualTo("model_not_found");
        fixture.services.tokens().revoke("narrow");
        eventually().until(() -> ask(Map.of()).at("/error/code").asText().equals("invalid_api_key"));
    }

    @Test
    void onLoopbackItNeedsNoTokenAndTurnsWebPagesAway() {
        server.close();
        server = ApiServer.onLoopback(router, fixture.store.secrets(), 0);
        token = "anything";

        assertThat(begin(Map.of()).join().statusCode()).isEqualTo(200);
        assertThat(Stream.of(request("/v1/models").header("Origin", "http://page.test"), request("/models"))
                        .map(one -> client.sendAsync(one.build(), HttpResponse.BodyHandlers.discarding())
                                .join()
                                .statusCode()))
                .containsExactly(403, 404);
    }
}
