package dev.paddock.app.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.services.targets.kubernetes.client.Pods;
import dev.paddock.services.testing.FakeHub;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** The built images, KServe and vLLM together. */
@EnabledIfEnvironmentVariable(named = ClusterTest.IN_CLUSTER, matches = ".+")
@Tag(ClusterTest.SLOW)
class ProductionPathIT extends KServeTest {
    private static final Path ADMIN = TestNamespace.STATE.resolve("admin.yaml");
    private static final String PASSWORD = "test-password-of-the-team";

    /** Loading the image with Torch alone takes minutes, and so does a stress check on one core. */
    @Test
    @Timeout(value = 20, unit = TimeUnit.MINUTES)
    void aNewOperatorFollowsTheManualFromAnEmptyNamespaceToAChatAndBack() throws Exception {
        TestNamespace.script("load-images", "quantizer");
        FakeHub starter = closing(new FakeHub(TOOLS.resolve("starter"), TestNamespace.NODE_ADDRESS));
        shell.environment.put("PADDOCK_WORKSPACE", folder.resolve("new").toString());
        var manual = new Manual(
                        "cluster.md", "From an empty namespace to a first deployment", folder, shell.environment)
                .with("--context prod", "--context test")
                .with("models", "production")
                .with("--user YOU", "--user system:serviceaccount:production:operator")
                .with("AWS_ACCESS_KEY_ID=...", "AWS_ACCESS_KEY_ID=" + TestNamespace.S3_ACCESS_KEY)
                .with("AWS_SECRET_ACCESS_KEY=...", "AWS_SECRET_ACCESS_KEY=" + TestNamespace.S3_SECRET_KEY)
                .with("--bucket weights", "--bucket production")
                .with("https://s3.example.net", TestNamespace.S3)
                // This cluster has no GPU, no registry and no way to the Hub, and vLLM on one core is slow.
                .with(
                        "YOUR/paddock-worker:1",
                        "localhost/quantizer:1 --vllm-image localhost/vllm:1 --hub-endpoint " + starter.url()
                                + " --gpu-memory-gb 0 --cpus-per-gpu 1 --stress-requests 2 --stress-timeout-s 300 --profile manual")
                .with("Qwen/Qwen3-1.7B", FakeHub.REPOSITORY)
                .with("qwen-qwen3-1-7b_v1", ID);
        assertThat(manual.blocks()).isEqualTo(5);

        manual.run(0, ADMIN);
        namespace = closing(new TestNamespace("production", Files.createDirectory(folder.resolve("operator"))));
        manual.run(1, ADMIN);
        assertThat(manual.run(2, namespace.kubeconfig))
                .contains("Trial job", "Trial vllm", "can write to S3")
                .doesNotContain("failed");
        assertThat(manual.run(3, namespace.kubeconfig)).contains("kind: \"InferenceService\"");

        JsonNode shown = shell.ok("show", ID, "--json").json();
        assertThat(shown.path("status").asText()).isEqualTo("deployed");
        assertThat(shown.at("/stress_rounds/0/requests").asInt()).isEqualTo(2);
        assertThat(shown.at("/stress_rounds/0/failed").asInt(-1)).isZero();
        String config = namespace.keys().stream()
                .filter(key -> key.endsWith("/config.json"))
                .findFirst()
                .orElseThrow();
        assertThat(namespace
                        .s3
                        .getObjectAsBytes(get -> get.bucket("production").key(config))
                        .asUtf8String())
                .contains("compressed-tensors", "float-quantized");
        assertThat(log(ID)).contains("quantization=compressed-tensors").doesNotContain("GET /health");
        assertThat(endpoint(ID)).isEqualTo("http://acme-tiny-v1-predictor.production.svc.cluster.local");
        assertThat(askChat(endpoint(ID), "acme-tiny-v1", "none").body()).contains("Paris");

        manual.run(4, namespace.kubeconfig);
        assertThat(namespace.inferenceServices()).isEmpty();
        assertNothingIsLeft();
    }

    @Test
    void vllmNamesARejectedFlagAndRunsAsAUserWhomItsImageDoesNotKnow() throws Exception {
        FakeHub chat = closing(new FakeHub(TOOLS.resolve("vllm-models/chat"), TestNamespace.NODE_ADDRESS));
        set(
                "--hub-endpoint",
                chat.url(),
                "--vllm-image",
                "localhost/vllm:1",
                "--server-memory-mb",
                "7000",
                "--run-as",
                "1000540000",
                "--server-args=--swap-space 4");
        assertEnds(submit("--wait"), 1, "The server rejected a flag: --swap-space");
        set("--server-args=");

        assertThat(retry().code()).as(() -> log(ID)).isZero();

        assertThat(askChat(endpoint(ID), "acme-tiny-v1", "none").statusCode()).isEqualTo(200);
        shell.ok("teardown", ID, "--yes", "--wait");
        assertNothingIsLeft();
    }

    @Test
    void twoEnginesInTheClusterShareADeploymentWhenOneIsDeleted() throws Exception {
        TestNamespace.script("load-images", "engine");
        TestNamespace.service("start", "postgres");
        String database = "postgresql://paddock@" + TestNamespace.NODE_ADDRESS + ":5432/postgres";
        shell.environment.put("PADDOCK_DATABASE_PASSWORD", PASSWORD);
        shell.ok("workspace", "copy", database);
        shell.settings("database: " + database);
        String token =
                shell.ok("token", "create", "lee", "--role", "admin").out().strip();
        var manual = new Manual("team.md", "Engines", folder, shell.environment)
                .with("docker build", "# docker build")
                .with("-n models", "-n " + namespace.name)
                .with("PASSWORD=...", "PASSWORD=" + PASSWORD);
        Files.copy(TestNamespace.STATE.resolve("tls.crt"), manual.file("tls.crt"));
        Files.copy(TestNamespace.STATE.resolve("tls.key"), manual.file("tls.key"));
        Files.writeString(
                manual.file("installer/engine/deployment.yaml"),
                Files.readString(Path.of("../installer/engine/deployment.yaml"))
                        .replace("postgresql://paddock@postgres:5432/paddock  # CHANGE", database)
                        .replace("prod  # CHANGE", "test  #")
                        .replace("paddock-engine:1  # CHANGE", "localhost/engine:1"));
        assertThat(manual.file("installer/engine/deployment.yaml")).content().doesNotContain("# CHANGE");

        manual.run(0, ADMIN);
        var engines = namespace.admin.pods().withLabel("app", "paddock-engine");
        slowly().untilAsserted(
                        () -> assertThat(engines.list().getItems()).hasSize(2).allMatch(Pods::ready));
        hub.secondHalf = new CountDownLatch(1);
        submit();
        untilLogged("Starting job", 1);
        String owner = shell.ok("engines", "--json")
                .json()
                .valueStream()
                .filter(engine -> engine.path("runs").asInt() > 0)
                .findFirst()
                .orElseThrow()
                .path("host")
                .asText();
        assertThat(namespace.admin.pods().withName(owner).delete()).hasSize(1);
        slowly().until(() -> namespace.admin.pods().withName(owner).get() == null);
        hub.secondHalf.countDown();
        untilListed("deployed");

        assertThat(log(ID)).containsOnlyOnce("Starting job").doesNotContain(PASSWORD);
        slowly().untilAsserted(
                        () -> assertThat(engines.list().getItems()).hasSize(2).allMatch(Pods::ready));
        assertThat(askEngines(token, "chat", "{\"message\": \"Hello\"}")).contains("\"reply\"");
        askEngines(token, "teardown", "{}");
        untilListed("torndown");
        assertThat(namespace.keys()).isEmpty();
        slowly().untilAsserted(
                        () -> assertThat(namespace.workloads()).allMatch(object -> object.contains("paddock-engine")));
    }

    /** Through their Service. They have the cluster's own certificate, which is for another name. */
    private String askEngines(String token, String route, String body) throws IOException, InterruptedException {
        Process curl = new ProcessBuilder(
                        "curl",
                        "--silent",
                        "--show-error",
                        "--fail-with-body",
                        "--cacert",
                        TestNamespace.STATE.resolve("tls.crt").toString(),
                        "--connect-to",
                        "::paddock-engine." + namespace.name + ".svc.cluster.local:443",
                        "--oauth2-bearer",
                        token,
                        "--json",
                        body,
                        "https://kubernetes.default.svc/models/" + ID + "/" + route)
                .redirectErrorStream(true)
                .start();
        String reply = new String(curl.getInputStream().readAllBytes(), UTF_8);
        assertThat(curl.waitFor()).as(reply).isZero();
        return reply;
    }
}
