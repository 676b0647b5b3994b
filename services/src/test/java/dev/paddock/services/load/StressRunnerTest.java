package dev.paddock.services.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.load.Gate;
import dev.paddock.model.load.LoadPlan;
import dev.paddock.model.load.Sample;
import dev.paddock.model.load.StressPlan;
import dev.paddock.services.inference.ForeignServer;
import dev.paddock.services.inference.Responder;
import dev.paddock.services.io.Secrets;
import dev.paddock.services.testing.FakeModelServer;
import dev.paddock.services.testing.LoopbackServer;
import dev.paddock.services.testing.TestWorkspace;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StressRunnerTest {
    private final FakeModelServer server = new FakeModelServer();

    @AfterEach
    void close() {
        server.close();
    }

    private static List<Sample> run(String url, int requests, int concurrency, Duration timeout) {
        Responder model = ForeignServer.at(
                new ForeignServer.Location(url, null, null),
                new Secrets(Map.of(Secrets.API_KEY, "my-key")),
                TestWorkspace.PATIENCE);
        LoadPlan plan = new StressPlan(1, timeout, Gate.NO_FAILURES).load().batch(concurrency, requests);
        return new StressRunner(model, plan)
                .run(1, InstantSource.system(), _ -> {})
                .samples();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "/", "/v1", "/v1/", "/v1/completions"})
    void findsTheModelAndVariesThePromptWhateverFormTheUrlHas(String suffix) {
        assertThat(run(server.url() + suffix, 12, 1, TestWorkspace.PATIENCE))
                .allMatch(Sample::ok)
                .map(Sample::request)
                .hasSize(12)
                .isSorted();

        assertThat(server.completions)
                .map(request -> request.path("model").asText())
                .containsOnly("listed-model");
        assertThat(server.completions.subList(0, 11))
                .map(request -> request.path("prompt"))
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            502 | <html>Bad Gateway</html>                      | HTTP_ERROR | HTTP 502: <html>Bad Gateway</html>
            401 | {"error": {"message": "bad key my-key"}}      | HTTP_ERROR | HTTP 401: bad key [secret]
            503 | {"object": "error", "message": "overloaded"}  | HTTP_ERROR | HTTP 503: overloaded
            200 | {"error": {"message": "engine died"}}         | BAD_REPLY  | engine died
            200 | hello                                         | BAD_REPLY  | not a JSON object
            200 | {"choices": []}                               | BAD_REPLY  | no choices
            200 | {"choices": [{"text": " "}]}                  | BAD_REPLY  | empty
            """)
    void namesEachKindOfFailureAndNeverRepeatsTheRequest(
            int status, String body, Sample.Outcome outcome, String error) {
        server.script.add(exchange -> {
            exchange.getResponseHeaders().set("Retry-After", "0");
            LoopbackServer.reply(exchange, status, body);
        });

        Sample sample = run(server.url(), 1, 1, TestWorkspace.PATIENCE).getFirst();

        assertThat(sample).extracting(Sample::outcome, Sample::httpStatus).containsExactly(outcome, status);
        assertThat(sample.error()).contains(error);
        assertThat(server.completions).hasSize(1);
    }

    @Test
    void aReplyThatStallsIsATimeoutAndADroppedOneAConnectionError() {
        var never = new CountDownLatch(1);
        server.script.add(exchange -> {
            exchange.sendResponseHeaders(200, 100);
            LoopbackServer.hold(never);
        });
        assertThat(run(server.url(), 1, 1, Duration.ofMillis(500)).getFirst().outcome())
                .isEqualTo(Sample.Outcome.TIMEOUT);

        server.close();

        assertThat(run(server.url(), 2, 1, TestWorkspace.PATIENCE))
                .map(Sample::outcome)
                .containsOnly(Sample.Outcome.CONNECTION_ERROR);
    }

    @Test
    void keepsAsManyRequestsInFlightAsItIsAskedTo() {
        var allArrived = new CountDownLatch(80);
        for (int i = 0; i < 80; i++) {
            server.script.add(exchange -> {
                allArrived.countDown();
                LoopbackServer.hold(allArrived);
                LoopbackServer.reply(exchange, 200, "{\"choices\": [{\"text\": \"hi\"}]}");
            });
        }

        assertThat(run(server.url(), 80, 80, TestWorkspace.PATIENCE))
                .allMatch(sample -> sample.ok() && sample.completionTokens() == null);
    }

    @Test
    void aServerThatClosesAfterEachReplyIsNotBlamedForIt() throws IOException {
        String body = "{\"choices\": [{\"text\": \"hi\"}]}";
        try (var socket = new ServerSocket(0, 10, InetAddress.ofLiteral("127.0.0.1"))) {
            Thread.startVirtualThread(() -> {
                while (true) {
                    try (Socket client = socket.accept()) {
                        var in = new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8));
                        var _ = in.skip(in.lines()
                                .takeWhile(line -> !line.isEmpty())
                                .filter(line -> line.startsWith("Content-Length"))
                                .mapToLong(line -> Long.parseLong(line.substring(16)))
                                .sum());
                        client.getOutputStream()
                                .write(("HTTP/1.0 200 OK\r\nContent-Length: " + body.length() + "\r\n\r\n" + body)
                                        .getBytes(UTF_8));
                    } catch (IOException closed) {
                        return;
                    }
                }
            });

            assertThat(run("http://127.0.0.1:" + socket.getLocalPort(), 5, 1, TestWorkspace.PATIENCE))
                    .allMatch(Sample::ok);
        }
    }
}
