package dev.paddock.app.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.app.Main;
import dev.paddock.app.testing.Shell;
import dev.paddock.services.io.Json;
import dev.paddock.services.testing.FakeHub;
import dev.paddock.services.testing.TestWorkspace;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a workspace, a Hub that serves the real starter model as GGUF, and a namespace as the target "test". */
abstract class ClusterTest {
    /** Set by .ci/cluster. */
    static final String IN_CLUSTER = "PADDOCK_CLUSTER_SCRIPTS";

    /** Tags a test that .ci/run leaves to .ci/full. */
    static final String SLOW = "slow";

    static final String ID = "acme-tiny_v1";

    static final Path TOOLS = Path.of(System.getenv("PADDOCK_TOOLS"));

    @TempDir
    Path folder;

    Shell shell;
    TestNamespace namespace;
    FakeHub hub;

    private final Deque<AutoCloseable> opened = new ArrayDeque<>();

    @BeforeEach
    final void open() throws Exception {
        TestNamespace.service("start", "apiserver", "minio");
        shell = closing(new Shell(folder));
        // For the sign-in helper.
        shell.environment.put("PATH", "/usr/bin:/bin");
        shell.settings("engine: {retry_delay_s: 0.1}");
        namespace =
                closing(new TestNamespace("test-" + UUID.randomUUID().toString().substring(0, 8), folder));
        namespace.prepare(Path.of("../installer/rbac.yaml"));
        hub = closing(new FakeHub(TOOLS.resolve("starter-gguf"), TestNamespace.NODE_ADDRESS));
        shell.ok(
                "target",
                "add",
                "test",
                "--kubeconfig",
                namespace.kubeconfig.toString(),
                "--context",
                "test",
                "--namespace",
                namespace.name,
                "--bucket",
                namespace.name,
                "--endpoint",
                TestNamespace.S3,
                "--hub-endpoint",
                hub.url(),
                "--worker-image",
                "localhost/worker:1",
                "--llama-image",
                "localhost/llama:1",
                "--llama-args=--threads 1",
                "--gpu-type",
                "Test-GPU",
                "--gpu-memory-gb",
                "45",
                "--cpus-per-gpu",
                "1",
                "--server-memory-mb",
                "1500",
                "--profile",
                "manual",
                "--stress-requests",
                "2");
        shell.ok("target", "default", "test");
    }

    @AfterEach
    final void close() throws Exception {
        while (!opened.isEmpty()) {
            opened.pop().close();
        }
    }

    <T extends AutoCloseable> T closing(T resource) {
        opened.push(resource);
        return resource;
    }

    void set(String... options) {
        shell.ok(join(List.of("target", "set", "test"), options));
    }

    Shell.Output submit(String... options) {
        return shell.run(join(
                List.of(
                        "submit",
                        FakeHub.REPOSITORY,
                        "--set",
                        "formatter=chatml",
                        "--set",
                        "generation_params.best_of=2",
                        "--set",
                        "generation_params.max_input_tokens=128",
                        "--set",
                        "generation_params.max_output_tokens=12"),
                options));
    }

    void deploy(String... options) {
        Shell.Output result = submit(join(List.of("--wait"), options));
        assertThat(result.code()).as(result.err()).isZero();
    }

    /** In a process of its own, which is killed at the end of the test. */
    Process startEngine() throws IOException {
        Process engine = shell.spawn(Main.class, Files.createTempFile(TestNamespace.STATE, "engine", ".log"), "engine");
        closing(() -> engine.destroyForcibly().waitFor());
        return engine;
    }

    String log(String id) {
        return shell.ok("logs", id).out();
    }

    /** Waits until the submission's log holds the text that many times. */
    void untilLogged(String text, int times) {
        slowly().untilAsserted(() -> assertThat(
                        log(ID).lines().filter(line -> line.contains(text)).count())
                .as(() -> text + " in\n" + log(ID))
                .isGreaterThanOrEqualTo(times));
    }

    void untilListed(String text) {
        slowly().untilAsserted(() ->
                assertThat(shell.ok("list").out()).as(() -> log(ID)).contains(text));
    }

    /** The node has two cores, which a busy poll would take from the pods. */
    static ConditionFactory slowly() {
        return TestWorkspace.eventually().pollInterval(Duration.ofMillis(500));
    }

    static ConditionFactory patiently() {
        return slowly().atMost(Duration.ofMinutes(8)).pollInterval(Duration.ofSeconds(2));
    }

    void assertNothingIsLeft() {
        assertThat(namespace.pods()).isEmpty();
        // What belonged to them or to their owners is collected a moment later.
        slowly().untilAsserted(() -> assertThat(namespace.workloads()).isEmpty());
        assertThat(namespace.keys()).isEmpty();
    }

    String endpoint(String id) {
        return shell.ok("show", id, "--json").json().path("endpoint").asText();
    }

    /** As an application would ask, with no Paddock in between. */
    static HttpResponse<String> askChat(String endpoint, String model, String key)
            throws IOException, InterruptedException {
        var request = HttpRequest.newBuilder(URI.create(endpoint + "/v1/chat/completions"))
                .version(HttpClient.Version.HTTP_1_1)
                .header("Content-Type", "application/json")
                .header("Authorization", "Bearer " + key)
                .POST(HttpRequest.BodyPublishers.ofString(Json.write(Map.of(
                        "model",
                        model,
                        "temperature",
                        0,
                        "max_tokens",
                        12,
                        "messages",
                        List.of(Map.of("role", "user", "content", "What is the capital of France?"))))));
        try (var client = HttpClient.newHttpClient()) {
            return client.send(request.build(), HttpResponse.BodyHandlers.ofString());
        }
    }

    static void assertEnds(Shell.Output result, int code, String... words) {
        assertThat(result.code()).as(result.err()).isEqualTo(code);
        assertThat(result.err().substring(result.err().lastIndexOf("paddock: ")))
                .as(result.err())
                .contains(words);
    }

    Shell.Output retry() {
        return shell.run("retry", ID, "--wait");
    }

    private static String[] join(List<String> first, String... rest) {
        return Stream.concat(first.stream(), Stream.of(rest)).toArray(String[]::new);
    }
}
