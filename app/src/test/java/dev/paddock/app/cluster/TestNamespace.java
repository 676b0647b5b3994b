package dev.paddock.app.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.services.io.Json;
import dev.paddock.services.testing.TestWorkspace;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.authentication.TokenRequestBuilder;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Object;

/** A namespace on the cluster of .ci/cluster, as a company has them: under Pod Security restricted and a LimitRange,
 * with a user who has only the rights in installer/rbac.yaml. */
final class TestNamespace implements AutoCloseable {
    static final String NODE_ADDRESS = "10.88.0.1";
    static final String S3 = "http://" + NODE_ADDRESS + ":19000";
    static final String S3_SECRET_KEY = "test-secret-key-of-the-store";
    static final Path STATE = Path.of(System.getenv("PADDOCK_CLUSTER"));

    static final String S3_ACCESS_KEY = "test-access-key";
    private static final String USER = "operator";

    /** Also the bucket's name. */
    final String name;

    final KubernetesClient admin;
    final Path kubeconfig;
    final S3Client s3 = S3Client.builder()
            .endpointOverride(URI.create(S3))
            .forcePathStyle(true)
            .region(Region.US_EAST_1)
            .credentialsProvider(() -> AwsBasicCredentials.create(S3_ACCESS_KEY, S3_SECRET_KEY))
            .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
            .build();

    private final Path token;

    /** With nothing of Paddock's in it yet. */
    TestNamespace(String name, Path folder) throws IOException {
        this.name = name;
        admin = admin(name);
        apply(
                "{apiVersion: v1, kind: Namespace, metadata: {name: %s, labels: {pod-security.kubernetes.io/enforce: restricted}}}"
                        .formatted(name));
        apply("""
                apiVersion: v1
                kind: LimitRange
                metadata: {name: defaults}
                spec:
                  limits: [{type: Container, default: {cpu: 500m, memory: 256Mi, ephemeral-storage: 500Mi}, max: {memory: 64Gi}}]
                ---
                apiVersion: v1
                kind: ServiceAccount
                metadata: {name: operator}
                """);
        token = folder.resolve("credential.json");
        // As with a cloud's, the token comes from a helper that warns, and the certificate is not for the address
        // dialled.
        kubeconfig =
                Files.writeString(folder.resolve("kubeconfig"), """
                apiVersion: v1
                kind: Config
                clusters: [{name: test, cluster: {server: "https://10.88.0.1:16443", tls-server-name: kubernetes.default.svc, certificate-authority: "%s"}}]
                contexts: [{name: test, context: {cluster: test, user: operator, namespace: %s}}]
                users:
                  - name: operator
                    user:
                      exec: {apiVersion: client.authentication.k8s.io/v1, command: sh, interactiveMode: Never, args: [-c, 'echo warning >&2; cat "$0"', "%s"]}
                """.formatted(STATE.resolve("tls.crt"), name, token));
        signIn();
        TestWorkspace.eventually()
                .until(() -> admin.serviceAccounts().withName("default").get() != null);
    }

    /** What docs/cluster.md has an administrator do. */
    void prepare(Path rbac) throws IOException {
        try (var roles = Files.newInputStream(rbac)) {
            admin.load(roles).serverSideApply();
        }
        apply("""
                apiVersion: v1
                kind: Secret
                metadata: {name: paddock-s3}
                stringData: {AWS_ACCESS_KEY_ID: %2$s, AWS_SECRET_ACCESS_KEY: %3$s}
                ---
                apiVersion: rbac.authorization.k8s.io/v1
                kind: RoleBinding
                metadata: {name: paddock}
                roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: paddock}
                subjects: [{kind: ServiceAccount, name: operator, namespace: %1$s}]
                ---
                apiVersion: rbac.authorization.k8s.io/v1
                kind: ClusterRoleBinding
                metadata: {name: %1$s}
                roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: paddock-gpus}
                subjects: [{kind: ServiceAccount, name: operator, namespace: %1$s}]
                """.formatted(name, S3_ACCESS_KEY, S3_SECRET_KEY));
    }

    static KubernetesClient admin(String namespace) {
        var config = Config.fromKubeconfig(STATE.resolve("admin.yaml").toFile());
        config.setNamespace(namespace);
        return new KubernetesClientBuilder().withConfig(config).build();
    }

    /** @param action start or stop */
    static void service(String action, String... names) throws IOException, InterruptedException {
        script("service", Stream.concat(Stream.of(action), Stream.of(names)).toArray(String[]::new));
    }

    /** Runs one of .ci/cluster.d. */
    static void script(String name, String... arguments) throws IOException, InterruptedException {
        List<String> command = Stream.concat(
                        Stream.of(System.getenv(ClusterTest.IN_CLUSTER) + "/" + name), Stream.of(arguments))
                .toList();
        assertThat(new ProcessBuilder(command)
                        .redirectErrorStream(true)
                        .redirectOutput(ProcessBuilder.Redirect.appendTo(
                                STATE.resolve("drills.log").toFile()))
                        .start()
                        .waitFor())
                .as(name)
                .isZero();
    }

    void apply(String yaml) {
        admin.resourceList("---\n" + yaml).serverSideApply();
    }

    /** Issues a token that lasts as long as a Secret does. */
    void signIn() {
        apply("{apiVersion: v1, kind: Secret, metadata: {name: sign-in}}");
        var request = new TokenRequestBuilder()
                .withNewSpec()
                .withNewBoundObjectRef()
                .withApiVersion("v1")
                .withKind("Secret")
                .withName("sign-in")
                .endBoundObjectRef()
                .endSpec()
                .build();
        String issued = admin.serviceAccounts()
                .withName(USER)
                .tokenRequest(request)
                .getStatus()
                .getToken();
        Json.writeFile(
                token,
                Map.of(
                        "apiVersion",
                        "client.authentication.k8s.io/v1",
                        "kind",
                        "ExecCredential",
                        "status",
                        Map.of("token", issued)));
    }

    void expireToken() {
        admin.secrets().withName("sign-in").delete();
    }

    List<String> keys() {
        return s3.listObjectsV2(list -> list.bucket(name)).contents().stream()
                .map(S3Object::key)
                .toList();
    }

    List<Pod> pods() {
        return admin.pods().list().getItems();
    }

    /** Every job, deployment, replica set, service, ingress, autoscaler, volume claim and pod, as "Kind name". */
    List<String> workloads() {
        return Stream.<List<? extends HasMetadata>>of(
                        admin.batch().v1().jobs().list().getItems(),
                        admin.apps().deployments().list().getItems(),
                        admin.apps().replicaSets().list().getItems(),
                        admin.services().list().getItems(),
                        admin.network().v1().ingresses().list().getItems(),
                        admin.autoscaling()
                                .v2()
                                .horizontalPodAutoscalers()
                                .list()
                                .getItems(),
                        admin.persistentVolumeClaims().list().getItems(),
                        pods())
                .flatMap(List::stream)
                .map(object -> object.getKind() + " " + object.getMetadata().getName())
                .toList();
    }

    List<GenericKubernetesResource> inferenceServices() {
        return admin.genericKubernetesResources("serving.kserve.io/v1beta1", "InferenceService")
                .list()
                .getItems();
    }

    /** Frees the node for the next test, whatever this one left. */
    @Override
    public void close() {
        if (admin.getApiGroup("serving.kserve.io") != null) {
            inferenceServices().forEach(service -> admin.resource(service).delete());
        }
        admin.batch().v1().jobs().delete();
        admin.apps().deployments().delete();
        admin.apps().replicaSets().delete();
        admin.pods().withGracePeriod(0).delete();
        admin.services().delete();
        admin.close();
        s3.close();
    }
}
