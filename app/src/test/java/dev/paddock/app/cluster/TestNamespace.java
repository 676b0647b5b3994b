package dev.paddock.app.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.services.files.Json;
import dev.paddock.services.testing.Bench;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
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
import java.util.UUID;
import java.util.stream.Stream;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Object;

/** A fresh namespace on the cluster of .ci/cluster, with a user who has only the rights in installer/rbac.yaml. */
final class TestNamespace implements AutoCloseable {
    static final String NODE_ADDRESS = "10.88.0.1";
    static final String S3 = "http://" + NODE_ADDRESS + ":19000";
    static final String S3_SECRET_KEY = "test-secret-key-of-the-store";
    static final Path STATE = Path.of(System.getenv("PADDOCK_CLUSTER"));

    private static final String S3_ACCESS_KEY = "test-access-key";
    private static final String USER = "operator";

    /** Also the bucket's name. */
    final String name = "test-" + UUID.randomUUID().toString().substring(0, 8);

    final KubernetesClient admin = admin(name);
    final Path kubeconfig;
    final S3Client s3 = S3Client.builder()
            .endpointOverride(URI.create(S3))
            .forcePathStyle(true)
            .region(Region.US_EAST_1)
            .credentialsProvider(() -> AwsBasicCredentials.create(S3_ACCESS_KEY, S3_SECRET_KEY))
            .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
            .build();

    private final Path token;

    TestNamespace(Path folder) throws IOException {
        admin.resource(new NamespaceBuilder()
                        .withNewMetadata()
                        .withName(name)
                        .endMetadata()
                        .build())
                .create();
        try (var rbac = Files.newInputStream(Path.of("../installer/rbac.yaml"))) {
            admin.load(rbac).serverSideApply();
        }
        apply("""
                apiVersion: v1
                kind: Secret
                metadata:
                  name: paddock-s3
                  annotations: {serving.kserve.io/s3-endpoint: "%2$s"}
                stringData: {AWS_ACCESS_KEY_ID: %3$s, AWS_SECRET_ACCESS_KEY: %4$s}
                ---
                apiVersion: v1
                kind: ServiceAccount
                metadata: {name: operator}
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
                """.formatted(name, S3, S3_ACCESS_KEY, S3_SECRET_KEY));
        token = folder.resolve("credential.json");
        // As with a cloud's sign-in helper, the token comes from a program and the kubeconfig never changes.
        kubeconfig = Files.writeString(folder.resolve("kubeconfig"), """
                apiVersion: v1
                kind: Config
                clusters: [{name: test, cluster: {server: "https://127.0.0.1:16443", certificate-authority: "%s"}}]
                contexts: [{name: test, context: {cluster: test, user: operator}}]
                users:
                  - name: operator
                    user:
                      exec: {apiVersion: client.authentication.k8s.io/v1, command: /bin/cat, args: ["%s"]}
                """.formatted(STATE.resolve("tls.crt"), token));
        signIn();
        Bench.eventually()
                .until(() -> admin.serviceAccounts().withName("default").get() != null);
    }

    static KubernetesClient admin(String namespace) {
        var config = Config.fromKubeconfig(STATE.resolve("admin.yaml").toFile());
        config.setNamespace(namespace);
        return new KubernetesClientBuilder().withConfig(config).build();
    }

    /** @param action start or stop */
    static void service(String action, String... names) throws IOException, InterruptedException {
        List<String> command = Stream.concat(
                        Stream.of(System.getenv("PADDOCK_CLUSTER_SERVICE"), action), Stream.of(names))
                .toList();
        assertThat(new ProcessBuilder(command)
                        .redirectErrorStream(true)
                        .redirectOutput(ProcessBuilder.Redirect.appendTo(
                                STATE.resolve("drills.log").toFile()))
                        .start()
                        .waitFor())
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

    /** Every job, deployment, replica set, service and pod, as "Kind name". */
    List<String> workloads() {
        return Stream.<List<? extends HasMetadata>>of(
                        admin.batch().v1().jobs().list().getItems(),
                        admin.apps().deployments().list().getItems(),
                        admin.apps().replicaSets().list().getItems(),
                        admin.services().list().getItems(),
                        pods())
                .flatMap(List::stream)
                .map(object -> object.getKind() + " " + object.getMetadata().getName())
                .toList();
    }

    /** Frees the node for the next test, whatever this one left. */
    @Override
    public void close() {
        admin.batch().v1().jobs().delete();
        admin.apps().deployments().delete();
        admin.apps().replicaSets().delete();
        admin.pods().withGracePeriod(0).delete();
        admin.close();
        s3.close();
    }
}
