package dev.paddock.app.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.app.Main;
import dev.paddock.services.io.Json;
import dev.paddock.services.testing.FakeHub;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** The official OpenAI client under steady load against real vLLM: through two engines on PostgreSQL, and through Traefik. */
@EnabledIfEnvironmentVariable(named = ClusterTest.IN_CLUSTER, matches = ".+")
@Tag(ClusterTest.SLOW)
class EndpointsIT extends KServeTest {
    private static final String NEXT = "acme-tiny_v2";

    record Outcome(double began, String version, String error) {}

    private Path outcomes;
    private Process callers;

    private void deployTwo() {
        FakeHub chat = closing(new FakeHub(TOOLS.resolve("vllm-models/chat"), TestNamespace.NODE_ADDRESS));
        set("--hub-endpoint", chat.url(), "--vllm-image", "localhost/vllm:1", "--server-memory-mb", "6000");
        deploy("--set", "best_of=1");
        shell.ok("resubmit", ID, "--wait");
    }

    @Test
    @Timeout(value = 20, unit = TimeUnit.MINUTES)
    void callersOfTwoEnginesSeeNoFailureThroughEveryChange() throws Exception {
        TestNamespace.service("start", "postgres");
        closing(() -> TestNamespace.service("stop", "postgres"));
        shell.environment.put("PADDOCK_DATABASE_PASSWORD", "test-password-of-the-team");
        String database = "postgresql://paddock@" + TestNamespace.NODE_ADDRESS + ":5432/postgres";
        shell.ok("workspace", "copy", database);
        shell.settings("database: " + database);
        deployTwo();
        shell.ok("endpoint", "create", "chat", ID);
        startCallers(
                "chat",
                shell.ok("token", "create", "app", "--role", "client", "--endpoints", "chat")
                        .out()
                        .strip(),
                listen(18201),
                listen(18202));
        untilAnsweredBy(ID);

        rollOutUntilPromoted("20,50");
        untilAnsweredBy(NEXT);

        shell.ok("endpoint", "rollback", "chat");
        double rolledBack = System.currentTimeMillis() / 1000.0;
        untilAnsweredBy(ID);
        double lastOfNew = read().stream()
                .filter(outcome -> NEXT.equals(outcome.version()))
                .mapToDouble(Outcome::began)
                .max()
                .orElseThrow();
        IO.println("The last request to reach the new version began " + Math.round(1000 * (lastOfNew - rolledBack))
                + " ms after the rollback");

        shell.ok("endpoint", "rollout", "chat", NEXT);
        shell.ok("endpoint", "promote", "chat");
        shell.ok("teardown", ID, "--yes", "--wait");
        assertThat(shell.run("teardown", NEXT, "--yes").err()).contains("last member");
        untilAnsweredBy(NEXT);

        TestNamespace.service("stop", "postgres");
        untilAnsweredBy(NEXT);
        TestNamespace.service("start", "postgres");
        untilAnsweredBy(NEXT);
        assertThat(read()).allMatch(outcome -> outcome.error() == null);

        // The node has room for two servers, so the second replica comes only now.
        shell.ok("scale", NEXT, "2", "--wait");
        untilAnsweredBy(NEXT);

        // These tests have a process namespace of their own, so every vLLM in it is one that they started.
        ProcessHandle replica = ProcessHandle.allProcesses()
                .filter(process -> process.info().commandLine().orElse("").contains("--served-model-name acme-tiny-v2"))
                .findFirst()
                .orElseThrow();
        replica.destroyForcibly();
        untilAnsweredBy(NEXT);

        assertThat(stopCallers())
                .filteredOn(outcome -> outcome.error() != null)
                .hasSizeLessThanOrEqualTo(4)
                .allMatch(
                        outcome -> outcome.version() != null && outcome.error().contains("broke off"));
    }

    @Test
    @Timeout(value = 20, unit = TimeUnit.MINUTES)
    void aGatewayRouteIsJudgedFromTheServersMetricsAndDrained() throws Exception {
        TestNamespace.script("gateway", "install");
        closing(() -> TestNamespace.script("gateway", "uninstall"));
        deployTwo();
        set("--gateway", "default/internal");
        startEngine();
        shell.ok("endpoint", "create", "chat", ID, "--gateway");
        JsonNode endpoint = patiently()
                .until(
                        () -> shell.ok("endpoint", "show", "chat", "--json").json(),
                        shown -> shown.path("remark").isNull());
        String url = "http://" + TestNamespace.NODE_ADDRESS + ":18080"
                + endpoint.path("path").asText();
        slowly().until(() -> askChat(url.replaceFirst("/v1$", ""), "", "unused").statusCode() == 200);
        startCallers("", "unused", url);
        untilAnsweredBy("acme-tiny-v1");

        rollOutUntilPromoted("50");
        shell.ok("teardown", ID, "--yes", "--wait");
        untilAnsweredBy("acme-tiny-v2");

        assertThat(stopCallers()).allMatch(outcome -> outcome.error() == null);
        shell.ok("endpoint", "remove", "chat", "--yes");
        shell.ok("teardown", NEXT, "--yes", "--wait");
        assertThat(namespace
                        .admin
                        .genericKubernetesResources("gateway.networking.k8s.io/v1", "HTTPRoute")
                        .list()
                        .getItems())
                .isEmpty();
        assertNothingIsLeft();
    }

    private String listen(int port) throws IOException {
        Path output = Files.createTempFile(TestNamespace.STATE, "engine", ".log");
        Process engine = shell.spawn(Main.class, output, "engine", "--listen", "127.0.0.1:" + port);
        closing(() -> engine.destroyForcibly().waitFor());
        slowly().until(() -> Files.readString(output).contains("The API is at"));
        return "http://127.0.0.1:" + port + "/v1";
    }

    private void startCallers(String model, String key, String... urls) throws IOException {
        outcomes = folder.resolve("outcomes.jsonl");
        var builder = new ProcessBuilder(Stream.concat(
                                Stream.of(
                                        TOOLS.resolve("vllm/bin/python").toString(),
                                        System.getenv(IN_CLUSTER) + "/callers.py",
                                        model),
                                Stream.of(urls))
                        .toList())
                .redirectOutput(outcomes.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment()
                .keySet()
                .removeIf(name -> name.toLowerCase(Locale.ROOT).endsWith("_proxy"));
        builder.environment().put("OPENAI_API_KEY", key);
        callers = builder.start();
        closing(() -> callers.destroyForcibly().waitFor());
    }

    private List<Outcome> stopCallers() throws Exception {
        callers.getOutputStream().close();
        assertThat(callers.waitFor()).isZero();
        List<Outcome> all = read();
        IO.println(all.size() + " requests, of which these failed: "
                + all.stream().filter(outcome -> outcome.error() != null).toList());
        return all;
    }

    private List<Outcome> read() throws IOException {
        String text = Files.readString(outcomes);
        return text.substring(0, text.lastIndexOf('\n') + 1)
                .lines()
                .map(line -> Json.read(line, Outcome.class))
                .toList();
    }

    /** Until a hundred replies in a row, all begun from now on, are that version's. */
    private void untilAnsweredBy(String version) {
        double now = System.currentTimeMillis() / 1000.0;
        slowly().until(
                        this::read,
                        all -> all.reversed().stream()
                                        .filter(outcome -> outcome.began() > now)
                                        .takeWhile(outcome -> version.equals(outcome.version()))
                                        .count()
                                >= 100);
    }

    private JsonNode rollout() {
        return shell.ok("endpoint", "show", "chat", "--json").json().path("rollout");
    }

    private void rollOutUntilPromoted(String steps) {
        // All servers share two cores, so the margins are wide.
        shell.ok(
                "endpoint",
                "rollout",
                "chat",
                NEXT,
                "--steps",
                steps,
                "--step-time",
                "20s",
                "--latency-margin",
                "1",
                "--error-margin",
                "0.05");
        patiently().until(() -> rollout().path("state").asText().equals("promoted"));
        IO.println("Promoted on: " + rollout().path("evidence"));
    }
}
