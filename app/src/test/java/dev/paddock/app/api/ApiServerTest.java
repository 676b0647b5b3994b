package dev.paddock.app.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.model.rating.BattleSource;
import dev.paddock.model.rating.Pool;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Status;
import dev.paddock.services.io.Json;
import dev.paddock.services.testing.BackgroundCheck;
import dev.paddock.services.testing.FakeCluster;
import dev.paddock.services.testing.ServicesTest;
import dev.paddock.services.testing.TestPostgres;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

class ApiServerTest extends ServicesTest {
    private static final String SPEC = "{\"model_repo\": \"acme/chat\"}";
    private static final String ID = "acme-chat_v1";

    private record Answer(int status, String text, HttpResponse<String> response) {
        JsonNode json() {
            return Json.read(text, JsonNode.class);
        }
    }

    private HttpClient client = HttpClient.newHttpClient();
    private ApiServer server;
    private String base;

    @BeforeEach
    void listen() {
        fixture.useCluster(Map.of());
        fixture.services.targets().setDefault(FakeCluster.NAME);
        server = ApiServer.forEngine(
                fixture.services, fixture.router(), fixture.store.secrets(), ApiServer.address("127.0.0.1:0"), null);
        base = "http://127.0.0.1:" + server.port();
    }

    @AfterEach
    void stop() {
        client.shutdownNow();
        server.close();
    }

    private String token(String name, String role) {
        return token(name, Map.of("role", role, "rate", "1000"));
    }

    private String token(String name, Map<String, String> values) {
        return fixture.services.tokens().create(name, values).secret();
    }

    private Answer call(String token, String route, String body, String... headers) {
        var request = HttpRequest.newBuilder(URI.create(base + route.substring(route.indexOf('/'))))
                .version(HttpClient.Version.HTTP_1_1)
                .method(
                        route.substring(0, route.indexOf(' ')),
                        body == null
                                ? HttpRequest.BodyPublishers.noBody()
                                : HttpRequest.BodyPublishers.ofInputStream(
                                        () -> new ByteArrayInputStream(body.getBytes(UTF_8))));
        Optional.ofNullable(token).ifPresent(secret -> request.header("Authorization", "Bearer " + secret));
        if (headers.length > 0) {
            request.headers(headers);
        }
        HttpResponse<String> response = client.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
        Contract.check(
                route,
                body,
                response.statusCode(),
                response.headers().firstValue("Content-Type").orElse(""),
                response.body());
        return new Answer(response.statusCode(), response.body(), response);
    }

    private List<SubmissionId> twoDeployed() {
        fixture.startEngine();
        List<SubmissionId> ids = List.of(fixture.submitToCluster("acme/a"), fixture.submitToCluster("acme/b"));
        ids.forEach(fixture::settle);
        return ids;
    }

    @Test
    void theFileHasEveryRouteAndEachAdmitsExactlyItsRoles() {
        assertThat(server.routes())
                .map(route -> route.method().name() + " " + route.path())
                .containsExactlyInAnyOrderElementsOf(Contract.services().keySet());
        Map<String, String> tokens = Stream.of("developer", "voter", "monitor", "client", "admin")
                .collect(Collectors.toMap(role -> role, role -> token(role, role)));
        Contract.services().forEach((template, operation) -> {
            String route = template.replace("{id}", ID).replace("{model}", ID);
            boolean open = operation.has("security");
            assertThat(call(null, route, null).status()).as(route).isEqualTo(open ? 200 : 401);
            tokens.forEach((role, token) -> assertThat(call(token, route, null).status() != 403)
                    .as("%s by a %s", route, role)
                    .isEqualTo(open
                            || role.equals("admin")
                            || operation.path("x-roles").toString().contains(role)));
        });
        assertThat(call(null, "GET /nowhere", null).json().path("error").asText())
                .contains("no such route");
    }

    @Test
    void aDeveloperGoesFromSubmitToTeardown() {
        String lee = token("lee", "developer");
        fixture.startEngine();
        Answer submitted = call(lee, "POST /models/submit", SPEC);
        SubmissionId id = SubmissionId.parse(ID);
        assertThat(submitted.status()).isEqualTo(201);
        assertThat(submitted.json().path("developer_uid").asText()).isEqualTo("lee");
        assertThat(fixture.settle(id)).isEqualTo(Status.DEPLOYED);

        assertThat(call(lee, "GET /models?status=deployed&limit=5&offset=0&filter=chat", null)
                        .json())
                .hasSize(1);
        assertThat(call(lee, "GET /models/" + ID, null).json().path("stages")).hasSize(5);
        assertThat(call(lee, "GET /models/" + ID + "/logs?after=2&limit=3", null)
                        .json()
                        .findValuesAsText("sequence"))
                .containsExactly("3", "4", "5");
        assertThat(call(
                                lee,
                                "POST /models/" + ID + "/chat",
                                "{\"bot_name\": \"Ivy\", \"chat_history\": [{\"sender\": \"Ivy\", \"message\": \"Hé\"}], \"message\": \"Yo\"}")
                        .json()
                        .path("prompt")
                        .asText())
                .contains("Ivy: Hé", "User: Yo");
        assertThat(call(lee, "POST /models/" + ID + "/deactivate", "{\"reason\": \"too dear\"}")
                        .status())
                .isEqualTo(202);
        assertThat(fixture.settle(id)).isEqualTo(Status.INACTIVE);
        assertThat(call(lee, "POST /models/" + ID + "/chat", "{\"message\": \"Yo\"}")
                        .status())
                .isEqualTo(409);
        call(lee, "POST /models/" + ID + "/redeploy", null);
        assertThat(fixture.settle(id)).isEqualTo(Status.DEPLOYED);
        call(lee, "POST /models/" + ID + "/teardown", null);
        assertThat(fixture.settle(id)).isEqualTo(Status.TORNDOWN);
        assertThat(fixture.services.history().of(id))
                .anyMatch(entry ->
                        entry.actor().equals("lee (API)") && entry.reason().equals("too dear"));
        assertThat(call(token("graphs", "monitor"), "GET /metrics", null).text())
                .contains(
                        "paddock_submissions{status=\"torndown\"} 1",
                        "paddock_engines{kind=\"engine\"} 1",
                        "route=\"POST /models/{id}/chat\",status=\"409\"");
    }

    @Test
    void aKeyMakesOneSubmissionAndAQuotaHoldsHoweverManyAskAtOnce() {
        String lee = token("lee", Map.of("quota", "3", "rate", "1000"));
        assertThat(IntStream.range(0, 10)
                        .boxed()
                        .gather(Gatherers.mapConcurrent(
                                10,
                                _ -> call(lee, "POST /models/submit", SPEC, "Idempotency-Key", "k")
                                        .status())))
                .containsOnlyOnce(201)
                .containsOnly(200, 201);
        assertThat(call(lee, "POST /models/submit", "{\"model_repo\": \"acme/other\"}", "Idempotency-Key", "k")
                        .status())
                .isEqualTo(409);
        assertThat(IntStream.range(0, 10)
                        .boxed()
                        .gather(Gatherers.mapConcurrent(
                                10, _ -> call(lee, "POST /models/submit", SPEC).status())))
                .containsOnly(201, 403);
        assertThat(call(lee, "GET /models", null).json()).hasSize(3);
        assertThat(call(lee, "POST /models/submit", SPEC, "Idempotency-Key", "k")
                        .json()
                        .path("submission_id")
                        .asText())
                .isEqualTo(ID);
    }

    @Test
    void aDeveloperStaysWithinTheirOwn() {
        String lee = token("lee", "developer");
        String admin = token("ops", "admin");
        call(token("kim", "developer"), "POST /models/submit", SPEC);
        assertThat(call(lee, "GET /models", null).json()).isEmpty();
        assertThat(Stream.of(
                        "GET /models/*",
                        "GET /models/*/logs",
                        "POST /models/*/chat",
                        "POST /models/*/deactivate",
                        "POST /models/*/redeploy",
                        "POST /models/*/teardown"))
                .allMatch(route -> call(lee, route.replace("*", ID), null).status() == 404);
        String folder = Json.write(Map.of("model_repo", fixture.model.toString()));
        assertThat(Stream.of(
                        folder,
                        "{\" Model-Repo\": \" /absent\"}",
                        "{\"model_repo\": \"a/b\", \"developer_uid\": \"kim\"}",
                        "{\"model_repo\": \"a/b\", \"developer_uid\": null}",
                        "{\"model_repo\": \"a/b\", \"serving\": {\"image\": \"mine:1\"}}",
                        "{\"model_repo\": \"a/b\", \"Serving\": {\"server-args\": \"--trust-remote-code\"}}",
                        "{\"model_repo\": \"a/b\", \"serving\": {\"gpus\": 2}}",
                        "{\"model_repo\": \"a/b\", \"serving\": {\"replicas\": 2}}",
                        "{\"model_repo\": \"a/b\", \"trust_quantized\": true}"))
                .allMatch(spec -> call(lee, "POST /models/submit", spec).status() == 403);
        assertThat(call(lee, "POST /models/submit?target=local", SPEC).status()).isEqualTo(403);
        assertThat(call(
                                lee,
                                "POST /models/submit",
                                "{\"model_repo\": \"a/b\", \"vllm_image\": \"x\", \"vllm_args\": \"y\"}")
                        .json()
                        .path("fields")
                        .fieldNames())
                .toIterable()
                .containsExactly("vllm_image", "vllm_args");
        assertThat(call(admin, "POST /models/submit?target=local", folder).status())
                .isEqualTo(201);
        assertThat(call(admin, "GET /models", null).json()).hasSize(2);
    }

    @Test
    void aBlindPairIsVotedOnOnce() {
        List<SubmissionId> ids = twoDeployed();
        String voter = token("chat", "voter");
        Answer pair = call(voter, "POST /battles/pair", "{\"message\": \"Hello\"}");
        assertThat(pair.text()).doesNotContain("acme");
        String id = pair.json().path("battle_id").asText();

        JsonNode first = call(voter, "POST /battles", Json.write(Map.of("battle_id", id, "winner", "model_b")))
                .json();
        Answer again = call(voter, "POST /battles", Json.write(Map.of("battle_id", id, "winner", "model_a")));

        assertThat(again.status()).isEqualTo(200);
        assertThat(again.json().path("winner").asText()).isEqualTo("model_b");
        JsonNode board = call(token("lee", "developer"), "GET /leaderboard?pool=api&all=true", null)
                .json();
        assertThat(board.at("/0/submission_id")).isEqualTo(first.path("model_b"));
        assertThat(board.findValuesAsText("num_battles")).containsExactly("1", "1");
        assertThat(call(voter, "POST /battles", "{\"battle_id\": \"none\", \"winner\": \"tie\"}")
                        .status())
                .isEqualTo(404);
        assertThat(call(voter, "POST /models/" + ids.getFirst() + "/chat", "{\"message\": \"Hi\"}")
                        .json()
                        .has("prompt"))
                .isFalse();
        fixture.cluster.model.failNext(2);
        assertThat(call(voter, "POST /battles/pair", "{\"message\": \"Hello\"}").text())
                .contains("did not answer")
                .doesNotContain("acme");
    }

    @Test
    void votesThatArriveTogetherAndTwiceAreEachCountedOnce() {
        fixture.submitToCluster("acme/a");
        fixture.submitToCluster("acme/b");
        String voter = token("chat", "voter");
        List<Integer> statuses = IntStream.range(0, 150)
                .boxed()
                .gather(Gatherers.mapConcurrent(
                        30,
                        i -> call(
                                        voter,
                                        "POST /battles",
                                        Json.write(Map.of(
                                                "battle_id",
                                                "b" + i / 3 + (i % 3 == 2 ? "x" : ""),
                                                "winner",
                                                "tie",
                                                "model_a",
                                                "acme-a_v1",
                                                "model_b",
                                                i % 3 == 2 ? "absent_v1" : "acme-b_v1")))
                                .status()))
                .toList();
        assertThat(Stream.of(201, 200, 404).map(status -> Collections.frequency(statuses, status)))
                .containsExactly(50, 50, 50);
        assertThat(call(token("other", "voter"), "POST /battles", "{\"battle_id\": \"chat/b1\", \"winner\": \"tie\"}")
                        .status())
                .isEqualTo(404);
        assertThat(fixture.services.leaderboards().of(Pool.PEOPLE).battles())
                .containsOnly(Map.entry(BattleSource.API, 50L));
    }

    @Test
    void aTokenIsNeverStoredAndCanBeRevoked() throws IOException {
        String lee = token("lee", "developer");
        call(lee, "POST /models/submit", SPEC);
        call(lee, "POST /models/" + ID + "/deactivate", Json.write(Map.of("reason", "pasted " + lee)));
        assertThat(fixture.dump()).contains("pasted").doesNotContain(lee.substring(4));
        fixture.services.tokens().revoke("lee");
        fixture.advance(Duration.ofSeconds(1));
        assertThat(call(lee, "GET /models", null).status()).isEqualTo(401);
    }

    @Test
    void limitsAndBadBodiesAreRefusedByCause() {
        String slow = token("slow", Map.of("rate", "1"));
        assertThat(Stream.generate(() -> call(slow, "GET /models", null).status())
                        .limit(3))
                .containsExactly(200, 200, 429);
        assertThat(call(slow, "GET /models", null).response().headers().firstValue("Retry-After"))
                .hasValue("1");
        fixture.advance(Duration.ofSeconds(1));
        assertThat(call(slow, "GET /models", null).status()).isEqualTo(200);

        String lee = token("lee", "developer");
        assertThat(call(lee, "POST /models/submit", " ".repeat(Call.MAX_BODY_BYTES + 1))
                        .status())
                .isEqualTo(413);
        Map.of(
                        "{",
                        "not valid JSON",
                        "[]",
                        "JSON object",
                        "[".repeat(100),
                        "nests deeper",
                        "{\"a\": 1, \"a\": 2}",
                        "the key a appears twice",
                        "{}",
                        "model_repo")
                .forEach((body, cause) -> assertThat(call(lee, "POST /models/submit", body))
                        .matches(
                                answer ->
                                        answer.status() == 400 && answer.text().contains(cause),
                                cause));
        assertThat(call(lee, "GET /models?limt=3", null).text()).contains("did you mean limit");
        assertThat(Stream.generate(() -> call("guess", "GET /models", null).status())
                        .limit(101))
                .startsWith(401)
                .endsWith(429);
        assertThat(call(lee, "GET /models", null).status())
                .as("a known token is not shut out")
                .isEqualTo(200);
        fixture.services.targets().setReadOnly(FakeCluster.NAME, true, null);
        assertThat(call(lee, "POST /models/submit", SPEC).status()).isEqualTo(409);
    }

    @Test
    void aPortThatIsTakenIsRefusedByCause() {
        BackgroundCheck.expect("Failed to start Javalin");
        assertThatThrownBy(() -> ApiServer.forEngine(
                        fixture.services,
                        fixture.router(),
                        fixture.store.secrets(),
                        ApiServer.address("127.0.0.1:" + server.port()),
                        null))
                .hasMessageContaining("Could not listen");
    }

    @Test
    void aPairCountsOnceInEitherFormOfTheVote() {
        twoDeployed();
        String voter = token("chat", "voter");
        for (boolean namedFirst : List.of(true, false)) {
            String id = call(voter, "POST /battles/pair", "{\"message\": \"Hello\"}")
                    .json()
                    .path("battle_id")
                    .asText();
            String blind = Json.write(Map.of("battle_id", id, "winner", "tie"));
            List<String> named = Stream.of("ab", "ba")
                    .map(order -> Json.write(Map.of(
                            "battle_id",
                            id,
                            "winner",
                            "tie",
                            "model_a",
                            "acme-" + order.charAt(0) + "_v1",
                            "model_b",
                            "acme-" + order.charAt(1) + "_v1")))
                    .toList();

            assertThat(Stream.concat(
                                    namedFirst ? named.stream() : Stream.of(blind),
                                    namedFirst ? Stream.of(blind) : named.stream())
                            .map(vote -> call(voter, "POST /battles", vote).status()))
                    .containsExactlyInAnyOrder(201, 200, 409);
        }
        assertThat(fixture.services.leaderboards().of(Pool.API).standings())
                .map(row -> row.rating().battles())
                .containsExactly(2L, 2L);
    }

    @Test
    void onlyAVoterIsSparedAServersOwnWords() {
        String route = "POST /models/" + twoDeployed().getFirst() + "/chat";
        fixture.cluster.model.failNext(2);

        assertThat(call(token("chat", "voter"), route, "{\"message\": \"Hi\"}").text())
                .contains("did not answer")
                .doesNotContain("Bad Gateway");
        assertThat(call(token("ops", "admin"), route, "{\"message\": \"Hi\"}").text())
                .contains("Bad Gateway");
    }

    @Test
    @EnabledIfEnvironmentVariable(named = TestPostgres.ADDRESS, matches = ".+")
    void healthDoesNotWaitForAStoreThatHangs() {
        TestPostgres.jdbi(fixture.postgres).useTransaction(sql -> {
            sql.execute("LOCK TABLE outbox");
            Answer answer = call(null, "GET /health", null);
            assertThat(answer.status()).isEqualTo(503);
            assertThat(answer.text()).contains("The store does not answer, or its disk is full.");
        });
        assertThat(call(null, "GET /health", null).status()).isEqualTo(200);
    }
}
