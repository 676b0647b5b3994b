package dev.paddock.services.targets.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.services.io.Secrets;
import dev.paddock.services.targets.Jobs;
import dev.paddock.services.targets.ObservedServer;
import dev.paddock.services.targets.Servers;
import dev.paddock.services.testing.Kubeconfigs;
import dev.paddock.services.testing.TestWorkspace;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.apps.DeploymentBuilder;
import io.fabric8.kubernetes.api.model.batch.v1.JobBuilder;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.server.mock.KubernetesCrudDispatcher;
import io.fabric8.kubernetes.client.server.mock.KubernetesMockServer;
import io.fabric8.mockwebserver.Context;
import io.fabric8.mockwebserver.MockWebServer;
import io.fabric8.mockwebserver.http.MockResponse;
import io.fabric8.mockwebserver.http.RecordedRequest;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On fabric8's API server in memory, which needs no root. It runs no controller, so the tests play those. */
class ClusterWorkloadsTest {
    private final List<String> calls = new CopyOnWriteArrayList<>();
    private final AtomicReference<Instant> now = new AtomicReference<>(Instant.parse("2026-05-04T10:00:00Z"));
    private volatile boolean refusesWatches;
    private KubernetesMockServer server;
    private KubernetesClient admin;
    private ClusterConnection connection;
    private ClusterJobs jobs;
    private ClusterServers servers;

    @BeforeEach
    void connect(@TempDir Path folder) {
        server = new KubernetesMockServer(
                new Context(),
                new MockWebServer(),
                new HashMap<>(),
                new KubernetesCrudDispatcher() {
                    @Override
                    public MockResponse dispatch(RecordedRequest request) {
                        if ("Bearer operator".equals(request.getHeader("Authorization"))) {
                            calls.add(request.getMethod() + " " + request.getPath());
                        }
                        if (request.getPath().contains("selfsubjectaccessreviews")) {
                            return new MockResponse().setResponseCode(201).setBody("{\"status\": {\"allowed\": true}}");
                        }
                        return refusesWatches && request.getPath().contains("watch=true")
                                ? new MockResponse().setResponseCode(403)
                                : super.dispatch(request);
                    }
                },
                false);
        server.init(InetAddress.getLoopbackAddress(), 0);
        String url = "http://127.0.0.1:" + server.getPort();
        admin = new KubernetesClientBuilder()
                .withConfig(new ConfigBuilder(Config.empty())
                        .withMasterUrl(url)
                        .withNamespace("models")
                        .build())
                .build();
        ClusterSettings settings = ClusterSettings.read(
                "prod",
                Map.of(
                        "kubeconfig",
                        Kubeconfigs.write(folder.resolve("config"), url, "operator")
                                .toString(),
                        "context",
                        Kubeconfigs.CONTEXT,
                        "namespace",
                        "models",
                        "bucket",
                        "weights",
                        "worker_image",
                        "worker:1",
                        "serving",
                        "deployment"),
                (_, _) -> {});
        connection = ClusterConnection.of(settings, "ours", Map.of(), new Secrets(Map.of()), now::get);
        jobs = new ClusterJobs(connection);
        servers = new ClusterServers(connection, null, null, new PodAccess(connection));
    }

    @AfterEach
    void disconnect() {
        servers.close();
        connection.cache().close();
        connection.api().close();
        admin.close();
        server.destroy();
    }

    private static ObjectMeta metadata(String name, String workspace, String workload) {
        return new ObjectMetaBuilder()
                .withName(name)
                .withLabels(new Ownership(workspace).labels(workload))
                .build();
    }

    private void createJob(String name, String workspace) {
        admin.resource(new JobBuilder()
                        .withMetadata(metadata(name, workspace, name))
                        .withNewSpec()
                        .endSpec()
                        .build())
                .create();
    }

    private void completeJob(String name) {
        admin.batch()
                .v1()
                .jobs()
                .withName(name)
                .editStatus(job -> new JobBuilder(job)
                        .withNewStatus()
                        .addNewCondition()
                        .withType("Complete")
                        .withStatus("True")
                        .endCondition()
                        .endStatus()
                        .build());
    }

    private void createReadyServer(String name) {
        admin.resource(new DeploymentBuilder()
                        .withMetadata(metadata(name, "ours", name))
                        .withNewSpec()
                        .endSpec()
                        .build())
                .create();
        admin.resource(new PodBuilder()
                        .withMetadata(metadata(name + "-pod", "ours", name))
                        .withNewSpec()
                        .endSpec()
                        .withNewStatus()
                        .withPhase("Running")
                        .addNewCondition()
                        .withType("Ready")
                        .withStatus("True")
                        .endCondition()
                        .endStatus()
                        .build())
                .create();
    }

    @Test
    void anyNumberOfWorkloadsWaitAtNoCostInCalls() {
        List<String> names = IntStream.range(0, 40).mapToObj(i -> "job-" + i).toList();
        names.forEach(name -> createJob(name, "ours"));
        jobs.lastSeen(names.getFirst());
        calls.clear();

        assertThat(names).allMatch(name -> jobs.lastSeen(name) instanceof Jobs.Running);
        assertThat(calls).isEmpty();
    }

    @Test
    void anEndIsHeardOfByWatchAndThenConfirmed() {
        createJob("upload", "ours");
        assertThat(jobs.lastSeen("upload")).isInstanceOf(Jobs.Running.class);
        calls.clear();

        completeJob("upload");

        TestWorkspace.eventually().until(() -> jobs.lastSeen("upload").equals(new Jobs.Ended(Outcome.DONE)));
        assertThat(calls).first().isEqualTo("GET /apis/batch/v1/namespaces/models/jobs/upload");
    }

    @Test
    void aWatchThatMayHaveGoneSilentIsReplaced() {
        createJob("upload", "ours");
        jobs.lastSeen("upload");
        calls.clear();

        now.updateAndGet(time -> time.plusSeconds(60));
        jobs.lastSeen("upload");

        assertThat(calls).anyMatch(call -> call.contains("/jobs?") && call.contains("watch=true"));
    }

    @Test
    void withoutTheRightToWatchOneRepeatedListServesEveryone() {
        refusesWatches = true;
        createJob("first", "ours");
        createJob("second", "ours");
        jobs.lastSeen("first");
        completeJob("first");
        calls.clear();

        assertThat(jobs.lastSeen("second")).isInstanceOf(Jobs.Running.class);
        assertThat(calls).isEmpty();
        now.updateAndGet(time -> time.plusSeconds(2));
        assertThat(jobs.lastSeen("first")).isInstanceOf(Jobs.Ended.class);
        assertThat(calls).noneMatch(call -> call.contains("watch=true"));
    }

    @Test
    void anotherWorkspacesJobIsNeitherAdoptedNorRemoved() {
        createJob("upload", "theirs");

        assertThatThrownBy(() -> jobs.lastSeen("upload")).hasMessageContaining("did not create");
        jobs.remove("upload");
        assertThat(calls).noneMatch(call -> call.startsWith("DELETE"));
    }

    @Test
    void removalTakesThePartsThatHaveLostTheirOwnerAndNothingElse() {
        createReadyServer("chat");
        createReadyServer("other");
        admin.apps().deployments().withName("chat").delete();

        servers.remove("chat");

        assertThat(servers.exists("chat")).isFalse();
        assertThat(admin.pods().list().getItems())
                .map(pod -> pod.getMetadata().getName())
                .containsExactly("other-pod");
    }

    @Test
    void theTunnelOfAServerThatSomeoneElseRemovedIsClosed() throws IOException {
        createReadyServer("chat");
        int port = URI.create(
                        ((Servers.Running) servers.observe("chat")).address().dial())
                .getPort();
        servers.closeUnusedTunnels();
        new Socket(InetAddress.getLoopbackAddress(), port).close();

        admin.apps().deployments().withName("chat").delete();

        TestWorkspace.eventually().untilAsserted(() -> {
            servers.closeUnusedTunnels();
            assertThatThrownBy(() -> new Socket(InetAddress.getLoopbackAddress(), port).close())
                    .isInstanceOf(ConnectException.class);
        });
    }

    @Test
    void aBurstAsksOnceForARightAndLaterAgain() {
        IntStream.range(0, 20).parallel().forEach(_ -> connection.grants(Admission.PERMISSION));
        assertThat(calls).hasSize(1);

        now.updateAndGet(time -> time.plusSeconds(30));
        connection.grants(Admission.PERMISSION);
        assertThat(calls).hasSize(2);
    }

    @Test
    void othersServersAreFoundByTheirLabelsOrTheirGpusAndOnlyRead() {
        String template =
                "{apiVersion: apps/v1, kind: Deployment, metadata: {name: %s, labels: {%s}}, spec: {replicas: 2, template: {metadata: {labels: {%s}}, spec: {containers: [{name: main, image: i, args: [--api-key, hunter2, hunter3, --seed, x], resources: {limits: {%s}}}]}}}}";
        Stream.of(
                        template.formatted("plain", "", "app: a", "nvidia.com/gpu: 1"),
                        template.formatted("web", "", "app: b", "cpu: 1"),
                        template.formatted(
                                "chat-predictor",
                                "",
                                "serving.kserve.io/inferenceservice: chat, component: predictor",
                                ""),
                        template.formatted(
                                "chat-transformer",
                                "",
                                "serving.kserve.io/inferenceservice: chat, component: transformer",
                                ""),
                        template.formatted(
                                "big-kserve",
                                "",
                                "app.kubernetes.io/name: big, app.kubernetes.io/component: llminferenceservice-workload",
                                ""),
                        template.formatted(
                                "big-scheduler",
                                "",
                                "app.kubernetes.io/name: big, app.kubernetes.io/component: llminferenceservice-router-scheduler",
                                ""),
                        template.formatted(
                                "mine",
                                "paddock.dev/workspace: ours, paddock.dev/workload: mine",
                                "app: c",
                                "nvidia.com/gpu: 1"),
                        """
      {apiVersion: v1, kind: Pod, metadata: {name: plain-5d9c-x2x4z, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: plain-5d9c, uid: u}]},
       spec: {containers: [{name: main, image: i}]}}""")
                .forEach(yaml -> admin.resource("---\n" + yaml).create());

        try (var others = new OtherServers(connection, new PodAccess(connection))) {
            Map<String, ObservedServer> found = others.observe().entrySet().stream()
                    .collect(Collectors.toMap(entry -> entry.getKey().path(), Map.Entry::getValue));
            assertThat(found)
                    .containsOnlyKeys("deployment/plain", "inferenceservice/chat", "llminferenceservice/big")
                    .allSatisfy((_, server) -> assertThat(server.desired()).isEqualTo(2));
            ObservedServer plain = found.get("deployment/plain");
            assertThat(plain.instances())
                    .singleElement()
                    .satisfies(instance -> assertThat(instance.replica().name()).matches(plain.podPattern()));
            assertThat("plain-b-5d9c-x2x4z").doesNotMatch(plain.podPattern());
            assertThat(plain.configuration()).contains("--api-key [secret] --seed x");
        }
        assertThat(calls).allMatch(call -> call.startsWith("GET ") || call.contains("selfsubjectaccessreviews"));
    }
}
