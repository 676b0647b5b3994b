package dev.paddock.app.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.app.testing.Shell;
import dev.paddock.services.testing.TunnelProxy;
import io.fabric8.kubernetes.api.model.Pod;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** Pods in a cluster with rules of its own. */
@EnabledIfEnvironmentVariable(named = ClusterTest.IN_CLUSTER, matches = ".+")
class PodsIT extends ClusterTest {
    static final String PATCH = """
            labels: {team: ml}
            runtimeClassName: nvidia
            env: [{name: SSL_CERT_DIR, value: /etc/company}]
            volumes: [{name: company, configMap: {name: kube-root-ca.crt}}]
            volumeMounts: [{name: company, mountPath: /etc/company}]
            jobs:
              annotations: {karpenter.sh/do-not-disrupt: "true"}
            """;

    @Test
    @Tag(SLOW)
    void aPatchAStorageClassAndAKeyReachRealPodsOfAUserWhoOnlyImpersonates() throws Exception {
        impersonateThroughAProxy();
        Path volume = Files.createDirectory(TestNamespace.STATE.resolve(namespace.name));
        namespace.apply("""
                apiVersion: v1
                kind: PersistentVolume
                metadata: {name: %1$s}
                spec:
                  storageClassName: %1$s
                  capacity: {storage: 10Gi}
                  accessModes: [ReadWriteOnce]
                  local: {path: "%2$s"}
                  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: Exists}]}]}}
                ---
                {apiVersion: v1, kind: Secret, metadata: {name: paddock-api-key}, stringData: {API_KEY: the-servers-own-key}}
                """.formatted(namespace.name, volume));
        Files.writeString(folder.resolve("patch.yaml"), PATCH);
        set(
                "--pod-patch-file",
                "patch.yaml",
                "--scratch-storage-class",
                namespace.name,
                "--api-key-secret",
                "paddock-api-key");
        assertEnds(submit("--wait"), 3, "refuses the job's pod", "RuntimeClass \"nvidia\" not found");
        namespace.apply("{apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: nvidia}, handler: runc}");

        assertThat(retry().code()).as(() -> log(ID)).isZero();

        Pod pod = namespace.pods().getFirst();
        assertThat(pod.getMetadata().getLabels()).containsEntry("team", "ml");
        assertThat(pod.getSpec().getRuntimeClassName()).isEqualTo("nvidia");
        assertThat(pod.getSpec().getContainers().getFirst().toString())
                .contains("SSL_CERT_DIR", "mountPath=/etc/company");
        assertThat(volume.resolve("model.gguf")).exists();
        assertThat(askChat(endpoint(ID), "acme-tiny-v1", "a-guess").statusCode())
                .isEqualTo(401);
        assertThat(askChat(endpoint(ID), "acme-tiny-v1", "the-servers-own-key").body())
                .contains("Paris");
        assertThat(log(ID) + shell.ok("manifest", ID).out()).doesNotContain("the-servers-own-key");
        shell.ok("teardown", ID, "--yes", "--wait");
        assertNothingIsLeft();
    }

    /** The user is in a second file, and may do nothing but act as the operator, so a request without that would fail. */
    private void impersonateThroughAProxy() throws IOException {
        namespace.apply("""
                apiVersion: v1
                kind: ServiceAccount
                metadata: {name: person}
                ---
                apiVersion: rbac.authorization.k8s.io/v1
                kind: Role
                metadata: {name: act}
                rules: [{apiGroups: [""], resources: [serviceaccounts], resourceNames: [operator], verbs: [impersonate]}]
                ---
                apiVersion: rbac.authorization.k8s.io/v1
                kind: RoleBinding
                metadata: {name: act}
                roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: act}
                subjects: [{kind: ServiceAccount, name: person}]
                """);
        Files.writeString(
                folder.resolve("token"),
                namespace
                        .admin
                        .serviceAccounts()
                        .withName("person")
                        .tokenRequest()
                        .getStatus()
                        .getToken());
        Files.writeString(folder.resolve("team.yaml"), """
                apiVersion: v1
                kind: Config
                clusters: [{name: c, cluster: {server: "https://kubernetes.default.svc", proxy-url: "http://%s", certificate-authority: "%s"}}]
                contexts: [{name: test, context: {cluster: c, user: person}}]
                """.formatted(
                        closing(new TunnelProxy(16_443)).address(), TestNamespace.STATE.resolve("tls.crt")));
        Files.writeString(folder.resolve("own.yaml"), """
                apiVersion: v1
                kind: Config
                users: [{name: person, user: {tokenFile: token, as: "system:serviceaccount:%s:operator"}}]
                """.formatted(namespace.name));
        set("--kubeconfig", "team.yaml:own.yaml");
    }

    @Test
    void checkRefusesWhatCouldNeverStartBeforeAnyUpload() throws Exception {
        set("--cpus-per-gpu", "200");
        assertEnds(
                submit("--wait"),
                1,
                "No matching node can hold the server",
                "200 of cpu",
                "cpus_per_gpu of target test");
        assertThat(shell.run("doctor", "--target", "test").out()).contains("failed", "200 of cpu");

        set("--cpus-per-gpu", "1", "--job-memory-mb", "9000000");
        assertEnds(retry(), 1, "No matching node can hold the job", "of memory", "job_memory_mb");

        set("--autoscaler", "yes");
        assertEnds(retry(), 3, "maximum memory usage per Container is 64Gi", "LimitRange");

        assertThat(log(ID)).doesNotContain("Starting job");
        assertThat(namespace.workloads()).isEmpty();

        set("--job-memory-mb=", "--cpus-per-gpu", "3");
        startEngine();
        untilLogged("An autoscaler may add one", 1);
        untilLogged("Check done", 1);
    }

    @Test
    void theDoctorSeesWhatOnlyAPodWouldMeet() {
        set("--run-as", "image", "--gpu-memory-gb=");

        Shell.Output result = shell.run("doctor", "--target", "test", "--trial");

        assertThat(result.code()).isEqualTo(1);
        assertThat(result.out())
                .contains(
                        "violates PodSecurity \"restricted",
                        "run_as of target test",
                        "GPUs have 45 GB",
                        "They were not run");
    }

    @Test
    void trialPodsTryEachImageS3AndTheHub() {
        set("--vllm-image", "localhost/missing:1");

        Map<String, String> trials = trials();

        assertThat(trials.get("Trial job"))
                .startsWith("ok")
                .contains("can write to S3", "reach the Hub", "no quantizers");
        assertThat(trials.get("Trial llama-server"))
                .startsWith("ok")
                .contains("localhost/llama:1 runs", "can reach the weights");
        assertThat(trials.get("Trial vllm")).startsWith("failed").contains("localhost/missing:1 cannot be pulled");
        assertNothingIsLeft();
    }

    @Test
    @Tag(SLOW)
    void trialPodsFindAnAddressThatOnlyThisComputerReachesAndAGpuThatIsNotThere() {
        set(
                "--vllm-image",
                "localhost/vllm:1",
                "--llama-image=",
                "--server-memory-mb=",
                "--hub-endpoint",
                shell.hub.url());

        Map<String, String> trials = trials();

        assertThat(trials.get("Trial job")).startsWith("failed").contains("The Hub did not answer");
        assertThat(trials.get("Trial vllm")).startsWith("failed").contains("No GPU is visible", "runtimeClassName");
        assertNothingIsLeft();
    }

    private Map<String, String> trials() {
        return shell.run("doctor", "--target", "test", "--trial", "--json")
                .json()
                .valueStream()
                .collect(Collectors.toMap(
                        check -> check.path("check").asText(),
                        check -> check.path("result").asText() + " " + check));
    }
}
