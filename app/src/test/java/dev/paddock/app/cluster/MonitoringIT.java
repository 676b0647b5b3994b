package dev.paddock.app.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.app.Main;
import dev.paddock.app.testing.Shell;
import dev.paddock.app.wiring.Paddock;
import dev.paddock.model.monitoring.MetricPoint;
import dev.paddock.services.io.Json;
import dev.paddock.services.targets.kubernetes.client.Pods;
import dev.paddock.services.testing.FakeHub;
import io.fabric8.kubernetes.api.model.Pod;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** Monitoring against KServe, vLLM, llama-server and Prometheus themselves. */
@EnabledIfEnvironmentVariable(named = ClusterTest.IN_CLUSTER, matches = ".+")
@Tag(ClusterTest.SLOW)
class MonitoringIT extends KServeTest {
    private static final String PROMETHEUS = "http://" + TestNamespace.NODE_ADDRESS + ":19090";
    private static final String NAME = "acme-tiny-v1";
    private static final int REPLIES_PER_POD = 100;
    private static final int CANDIDATES = 2;

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    @AfterEach
    void closeClient() {
        http.shutdownNow();
    }

    @Test
    @Timeout(value = 25, unit = TimeUnit.MINUTES)
    void bothSourcesAgreeWithPrometheusThroughARestartAndAHang() throws Exception {
        FakeHub chat = closing(new FakeHub(TOOLS.resolve("vllm-models/chat"), TestNamespace.NODE_ADDRESS));
        set(
                "--hub-endpoint",
                chat.url(),
                "--vllm-image",
                "localhost/vllm:1",
                "--server-memory-mb",
                "7000",
                "--budget-bucket",
                "yes");
        TestNamespace.service("start", "prometheus");
        closing(() -> TestNamespace.service("stop", "prometheus"));
        deploy();
        shell.ok("scale", ID, "2", "--wait");
        startEngine();
        patiently()
                .until(() ->
                        shell.ok("deployments", "--json").json().at("/0/ready").asInt() == 2 && promql("sum(up)") == 2);
        // The mark of the stress check ends a minute after it.
        awaitScrapes(5);
        Instant began = Instant.now();

        sendToEachPod().join();
        // What a process has counted since its last scrape dies with it, and two scrapers would lose different parts.
        awaitScrapes(2);
        engineCore().parent().orElseThrow().destroyForcibly();
        patiently()
                .until(() -> servers().stream()
                                .anyMatch(pod -> pod.getStatus()
                                                .getContainerStatuses()
                                                .getFirst()
                                                .getRestartCount()
                                        > 0)
                        && servers().stream().allMatch(Pods::ready));
        sendToEachPod().join();
        assertThat(firing()).doesNotContain("hung");

        CompletableFuture<Void> traffic = sendToEachPod();
        ProcessHandle frozen = engineCore();
        signal("STOP", frozen);
        Instant frozenAt = Instant.now();
        patiently().until(() -> firing().contains("hung"));
        Duration noticed = Duration.between(
                frozenAt,
                Instant.parse(shell.ok("alerts", "--json")
                        .json()
                        .valueStream()
                        .filter(alert -> alert.path("rule").asText().equals("hung"))
                        .findFirst()
                        .orElseThrow()
                        .path("since")
                        .asText()));
        assertThat(servers()).allMatch(Pods::ready);
        signal("CONT", frozen);
        traffic.join();
        patiently().until(() -> !firing().contains("hung"));
        awaitScrapes(2);

        Shell laptop = watcher("--prometheus", PROMETHEUS);
        JsonNode scraped = shell.ok("metrics", ID, "--since", secondsSince(began), "--json")
                .json();
        JsonNode fromPrometheus = laptop.ok("metrics", NAME, "--since", secondsSince(began), "--json")
                .json();
        // Steps of a second keep Prometheus from extrapolating over up to a whole scrape at each end.
        String window = "[" + secondsSince(began) + ":1s]";
        Map<String, Double> expected = new TreeMap<>(Map.of(
                "requests", promql("sum(increase(vllm:request_success_total" + window + "))"),
                "generation_tokens", promql("sum(increase(vllm:generation_tokens_total" + window + "))"),
                "p50_s",
                        promql("histogram_quantile(0.5, sum by (le) (increase(vllm:e2e_request_latency_seconds_bucket"
                                + window + ")))"),
                "p95_s",
                        promql("histogram_quantile(0.95, sum by (le) (increase(vllm:e2e_request_latency_seconds_bucket"
                                + window + ")))"),
                "first_token_p95_s",
                        promql("histogram_quantile(0.95, sum by (le) (increase(vllm:time_to_first_token_seconds_bucket"
                                + window + ")))")));
        expected.forEach((field, value) -> IO.println(field + ": Prometheus " + value + ", scraped "
                + scraped.path(field) + ", read from Prometheus " + fromPrometheus.path(field)));
        IO.println("Series of one pod: " + promql("max(scrape_samples_scraped)") + ". Replies: "
                + scraped.path("replies") + ". The hang was alerted after " + noticed.toMillis() + " ms.");

        assertThat(noticed).isLessThan(Duration.ofMinutes(1));
        assertThat(promql("count(vllm:e2e_request_latency_seconds_bucket{le=\"3.7\"})"))
                .isEqualTo(2);
        assertThat(List.of(scraped, fromPrometheus)).allSatisfy(ours -> {
            expected.forEach((field, value) ->
                    assertThat(ours.path(field).asDouble()).as(field).isCloseTo(value, withinPercentage(1)));
            // The rest are probes, of one candidate each.
            assertThat(ours.path("requests").asInt() - ours.path("replies").asInt())
                    .isCloseTo(3 * 2 * REPLIES_PER_POD * (CANDIDATES - 1), within(6));
            assertThat(ours.path("restarts").asInt()).isOne();
        });

        try (var paddock = new Paddock(shell.workspace, shell.environment)) {
            String pod = servers().getFirst().getMetadata().getName();
            paddock.services().restarts().restart(paddock.services().fleet().find(ID, null), pod, "");
            patiently()
                    .until(() -> servers().size() == 2
                            && servers().stream()
                                    .noneMatch(
                                            one -> one.getMetadata().getName().equals(pod)));
        }
    }

    @Test
    @Timeout(value = 10, unit = TimeUnit.MINUTES)
    void aReadOnlyRoleSeesOtherPeoplesServersWithCausesLogsMetricsAndCost() throws Exception {
        deploy();
        String restricted =
                "securityContext: {runAsNonRoot: true, runAsUser: 1000, allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}, seccompProfile: {type: RuntimeDefault}}";
        namespace.apply("""
                apiVersion: serving.kserve.io/v1beta1
                kind: InferenceService
                metadata: {name: crashing, annotations: {serving.kserve.io/deploymentMode: Standard}}
                spec:
                  predictor:
                    containers: [{name: kserve-container, image: "localhost/llama:1", args: [--model, /missing.gguf], resources: {requests: {cpu: 50m, memory: 100Mi}}, %1$s}]
                ---
                apiVersion: apps/v1
                kind: Deployment
                metadata: {name: notebook}
                spec:
                  selector: {matchLabels: {app: notebook}}
                  template:
                    metadata: {labels: {app: notebook}}
                    spec:
                      containers: [{name: main, image: "localhost/pause:1", resources: {requests: {cpu: 50m}, limits: {nvidia.com/gpu: 1}}, %1$s}]
                """.formatted(restricted));
        Shell laptop = watcher();
        assertThat(laptop.ok("doctor", "--target", "theirs").out()).contains("All that watching needs");
        Process engine =
                laptop.spawn(Main.class, Files.createTempFile(TestNamespace.STATE, "watcher", ".log"), "engine");
        closing(() -> engine.destroyForcibly().waitFor());

        JsonNode alerts = patiently().until(() -> laptop.ok("alerts", "--json").json(), found -> !found.isEmpty());
        assertThat(alerts).singleElement().satisfies(alert -> {
            assertThat(alert.path("subject").asText()).isEqualTo("crashing");
            assertThat(alert.path("summary").asText()).contains("crash loop");
        });
        assertThat(laptop.ok("deployments", "--json").json())
                .map(one -> one.path("name").asText() + " " + one.path("origin").asText() + " "
                        + one.path("health").asText() + " " + one.path("gpus"))
                .containsExactly(
                        NAME + " inferenceservice ok 1",
                        "crashing inferenceservice down 0",
                        "notebook deployment ok 1");
        assertThat(laptop.ok("metrics", NAME, "--json")
                        .json()
                        .path("generation_tokens")
                        .asInt(-1))
                .isZero();

        laptop.ok(
                "stress",
                "--watched",
                NAME,
                "--requests",
                "2",
                "--output-tokens",
                "8",
                "--prompt-tokens",
                "32",
                "--ignore-eos");
        JsonNode metrics = patiently()
                .until(
                        () -> laptop.ok("metrics", NAME, "--json").json(),
                        read -> read.path("generation_tokens").asInt() >= 16);
        assertThat(metrics.path("requests").isNull())
                .as("llama-server counts no requests")
                .isTrue();
        assertThat(metrics.path("series"))
                .anyMatch(point -> point.path("test_traffic").asBoolean());

        laptop.ok("cost", "price", "default", "2");
        assertThat(laptop.ok("cost", "--json").json())
                .hasSize(2)
                .allSatisfy(row -> assertThat(row.path("cost").asDouble())
                        .isPositive()
                        .isCloseTo(2 * row.path("gpu_hours").asDouble(), within(1e-9)));
        try (var paddock = new Paddock(laptop.workspace, laptop.environment)) {
            assertThat(paddock.services()
                            .metrics()
                            .log(
                                    paddock.services().fleet().find("crashing", null),
                                    Instant.now().plus(Duration.ofHours(1)),
                                    ZoneOffset.UTC))
                    .as("long after its last start")
                    .satisfies(log -> assertThat(log.lines().get(log.moment())).contains("missing.gguf"));
        }
        assertThat(laptop.run("submit", FakeHub.REPOSITORY, "--target", "theirs")
                        .err())
                .contains("only watches");
        assertThat(laptop.workspace.resolve("paddock.log")).doesNotExist();
    }

    /** Another workspace, whose user has the rights of installer/rbac-watch.yaml and no others. */
    private Shell watcher(String... options) throws IOException {
        try (var role = Files.newInputStream(Path.of("../installer/rbac-watch.yaml"))) {
            namespace.admin.load(role).serverSideApply();
        }
        namespace.apply("""
                {apiVersion: v1, kind: ServiceAccount, metadata: {name: watcher}}
                ---
                apiVersion: rbac.authorization.k8s.io/v1
                kind: RoleBinding
                metadata: {name: paddock-watch}
                roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: paddock-watch}
                subjects: [{kind: ServiceAccount, name: watcher, namespace: %s}]
                """.formatted(namespace.name));
        Path home = Files.createDirectory(folder.resolve("laptop"));
        Path kubeconfig = Files.writeString(
                home.resolve("kubeconfig"),
                Files.readString(namespace.kubeconfig)
                        .replaceFirst(
                                "exec: .*",
                                "token: "
                                        + namespace
                                                .admin
                                                .serviceAccounts()
                                                .withName("watcher")
                                                .tokenRequest()
                                                .getStatus()
                                                .getToken()));
        Shell laptop = closing(new Shell(home));
        laptop.ok(Stream.concat(
                        Stream.of(
                                "target",
                                "add",
                                "theirs",
                                "--kubeconfig",
                                kubeconfig.toString(),
                                "--context",
                                "test",
                                "--namespace",
                                namespace.name),
                        Stream.of(options))
                .toArray(String[]::new));
        return laptop;
    }

    private List<Pod> servers() {
        return namespace
                .admin
                .pods()
                .withLabel("serving.kserve.io/inferenceservice")
                .list()
                .getItems();
    }

    private List<String> firing() {
        return shell.ok("alerts", "--json")
                .json()
                .valueStream()
                .map(alert -> alert.path("rule").asText())
                .toList();
    }

    private CompletableFuture<Void> sendToEachPod() {
        return CompletableFuture.allOf(servers().stream()
                .map(pod -> CompletableFuture.runAsync(
                        () -> IntStream.range(0, REPLIES_PER_POD).forEach(i -> {
                            String body = Json.write(Map.of(
                                    "model",
                                    NAME,
                                    "prompt",
                                    "Request " + i,
                                    "n",
                                    CANDIDATES,
                                    "max_tokens",
                                    2 + i % 10 * 3,
                                    "ignore_eos",
                                    true));
                            var request = HttpRequest.newBuilder(URI.create(
                                            "http://" + pod.getStatus().getPodIP() + ":8080/v1/completions"))
                                    .header("Content-Type", "application/json")
                                    .POST(HttpRequest.BodyPublishers.ofString(body));
                            assertThat(http.sendAsync(request.build(), HttpResponse.BodyHandlers.discarding())
                                            .join()
                                            .statusCode())
                                    .isEqualTo(200);
                        }),
                        Thread::startVirtualThread))
                .toArray(CompletableFuture[]::new));
    }

    /** These tests have a process namespace of their own, so every vLLM in it is one that they started. */
    private static ProcessHandle engineCore() {
        return ProcessHandle.allProcesses()
                .filter(process -> {
                    try {
                        return Files.readString(Path.of("/proc/" + process.pid() + "/comm"))
                                .startsWith("VLLM::EngineCor");
                    } catch (IOException _) {
                        return false;
                    }
                })
                .findFirst()
                .orElseThrow();
    }

    private static void signal(String name, ProcessHandle process) throws IOException, InterruptedException {
        assertThat(new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                        .start()
                        .waitFor())
                .isZero();
    }

    private void awaitScrapes(int count) {
        double until = promql("min(timestamp(up))") + count * MetricPoint.TICK;
        patiently().until(() -> promql("min(timestamp(up))") >= until);
    }

    private double promql(String expression) {
        var request = HttpRequest.newBuilder(
                URI.create(PROMETHEUS + "/api/v1/query?query=" + URLEncoder.encode(expression, UTF_8)));
        return Json.read(
                        http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                                .join()
                                .body(),
                        JsonNode.class)
                .at("/data/result/0/value/1")
                .asDouble(Double.NaN);
    }

    private static String secondsSince(Instant time) {
        return Duration.between(time, Instant.now()).toSeconds() + "s";
    }
}
