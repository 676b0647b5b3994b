package dev.paddock.app.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.app.release.Release;
import dev.paddock.app.testing.Shell;
import dev.paddock.services.io.Json;
import dev.paddock.services.targets.kubernetes.client.Api;
import dev.paddock.services.targets.kubernetes.client.Kubeconfig;
import dev.paddock.services.targets.kubernetes.client.Namespace;
import dev.paddock.services.targets.kubernetes.client.Pods;
import dev.paddock.services.testing.FakeHub;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import software.amazon.awssdk.core.sync.RequestBody;

@EnabledIfEnvironmentVariable(named = ClusterTest.IN_CLUSTER, matches = ".+")
class KServeIT extends KServeTest {
    private static final String THEIR_INGRESS = """
            {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: acme-tiny-v1},
             spec: {defaultBackend: {service: {name: theirs, port: {number: 80}}}}}""";

    @Test
    void aServiceIsPrivateScalesAtOnceAndLeavesOthersIngressAlone() throws Exception {
        namespace.apply(THEIR_INGRESS);
        HasMetadata theirs = namespace
                .admin
                .network()
                .v1()
                .ingresses()
                .withName("acme-tiny-v1")
                .get();
        assertThat(shell.ok("doctor", "--target", "test").out())
                .contains("KServe would accept an InferenceService", "only from inside")
                .doesNotContain("Fix:");
        set("--kserve-mode", "Knative");
        assertEnds(submit("--wait"), 1, "Knative is not installed", "kserve_mode");
        set("--kserve-mode", "Standard", "--max-gpus", "2", "--region", "eu-west-3");

        String printed = shell.ok("retry", ID, "--wait", "--json")
                .json()
                .path("endpoint")
                .asText();

        assertThat(printed).isEqualTo("http://acme-tiny-v1-predictor." + namespace.name + ".svc.cluster.local");
        slowly().until(() -> Json.write(namespace.inferenceServices()).contains("models.test"));
        assertThat(endpoint(ID)).isEqualTo(printed);
        assertThat(askChat(printed, "acme-tiny-v1", "none").body()).contains("Paris");
        assertThat(namespace.workloads())
                .filteredOn(object -> object.matches("(Ingress|HorizontalPodAutoscaler) .*"))
                .containsExactly("Ingress acme-tiny-v1");
        assertThat(namespace.pods().getFirst().getSpec().getInitContainers())
                .singleElement()
                .asString()
                .contains("localhost/worker:1", "eu-west-3");
        assertThat(Json.write(namespace.admin.v1().events().list().getItems())).contains("VirtualServiceCRDNotFound");
        assertThat(log(ID))
                .contains("[storage-initializer] Fetched")
                .doesNotContain("VirtualServiceCRDNotFound", "has been modified");

        assertThat(shell.run("scale", ID, "3").err()).contains("the cap leaves 1");
        shell.ok("scale", ID, "2", "--wait");
        assertThat(namespace.pods()).hasSize(2).allMatch(Pods::ready);
        assertThat(shell.ok("cluster").out()).contains("holds 2 GPUs of its cap of 2", "Ready; 2 Running");
        var deployment = namespace.admin.apps().deployments().withName("acme-tiny-v1-predictor");
        deployment.patch(PatchContext.of(PatchType.JSON_MERGE), "{\"spec\": {\"replicas\": 0}}");
        slowly().until(() -> deployment.get().getSpec().getReplicas() == 2);

        shell.ok("teardown", ID, "--yes", "--wait");
        assertThat(namespace.admin.resource(theirs).get()).isEqualTo(theirs);
        namespace.admin.resource(theirs).delete();
        assertNothingIsLeft();
    }

    @Test
    void everyNameThatKServeWouldTakeIsRefusedBeforeTheUpload() {
        set("--visibility", "public");
        submit();
        for (String yaml : List.of(
                THEIR_INGRESS,
                "{apiVersion: v1, kind: Service, metadata: {name: acme-tiny-v1-predictor}, spec: {ports: [{port: 80}]}}",
                """
                {apiVersion: apps/v1, kind: Deployment, metadata: {name: acme-tiny-v1-predictor}, spec: {paused: true,
                 selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}]}}}}""",
                """
                {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: acme-tiny-v1-predictor},
                 spec: {maxReplicas: 2, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: theirs}}}""")) {
            HasMetadata theirs = namespace.admin.resource("---\n" + yaml).create();

            assertEnds(retry(), 1, "KServe would take over the " + theirs.getKind() + " acme-tiny-v1");

            assertThat(namespace.workloads())
                    .containsExactly(
                            theirs.getKind() + " " + theirs.getMetadata().getName());
            namespace.admin.resource(theirs).delete();
        }
        assertThat(log(ID)).doesNotContain("Starting job");
    }

    @Test
    @Tag(SLOW)
    void aTeardownWaitsForAControllerThatIsDown() throws Exception {
        deploy();
        TestNamespace.service("stop", "kserve");
        try {
            assertEnds(
                    shell.run("teardown", ID, "--yes", "--wait"),
                    3,
                    "has been Terminating for",
                    "inferenceservice.finalizers");
            assertThat(namespace.keys()).hasSize(2);
        } finally {
            TestNamespace.service("start", "kserve");
        }
        startEngine();
        untilListed("torndown");
        assertThat(namespace.inferenceServices()).isEmpty();
        assertNothingIsLeft();
    }

    @Test
    @Tag(SLOW)
    void mkmlConvertsInAJobAndIsServedOverPredictThroughTheIngress() {
        FakeHub safetensors = closing(new FakeHub(shell.model, TestNamespace.NODE_ADDRESS));
        safetensors.gatedToken = "the-jobs-own-token";
        namespace.apply(
                "{apiVersion: v1, kind: Secret, metadata: {name: paddock-hub}, stringData: {HF_TOKEN: the-jobs-own-token}}");
        set(
                "--hub-endpoint",
                safetensors.url(),
                "--access",
                "url",
                "--stress-requests=",
                "--job-memory-mb",
                "1000",
                "--mkml-converter-image",
                "localhost/mkml-converter:1",
                "--mkml-server-image",
                "localhost/mkml-server:1");
        assertThat(submit("--set", "platform=mkml", "--set", "quantization=s0", "--wait")
                        .err())
                .contains("is gated", "hub_secret of target test")
                .doesNotContain("Starting job");
        set("--hub-secret", "paddock-hub");
        assertEnds(retry(), 3, "violates PodSecurity", "run_as of target test");
        assertThat(shell.run("doctor", "--target", "test").out())
                .contains("refuses the mkml server's pod", "gives them no key");
        set("--run-as", "1234");

        String printed = shell.ok("retry", ID, "--wait", "--json")
                .json()
                .path("endpoint")
                .asText();

        JsonNode shown = shell.ok("show", ID, "--json").json();
        assertThat(shown.path("stages").findValuesAsText("name"))
                .containsExactly("ModelChecker", "MKMLizer", "MKMLTemplater", "MKMLDeployer", "StressChecker");
        assertThat(shown.at("/stress_rounds/0/requests").asInt()).isEqualTo(5);
        assertThat(List.of(printed, shown.path("endpoint").asText()))
                .containsOnly("http://acme-tiny-v1-" + namespace.name + ".models.test");
        assertThat(log(ID))
                .contains("acme-tiny-v1-mkmlizer: [convert] Converted with profile s0", "A sample reply")
                .doesNotContain("the-jobs-own-token");
        assertThat(shell.ok("chat", ID, "Hello").out())
                .startsWith("Profile s0 read ")
                .doesNotContain("User:");

        assertThat(shell.ok("teardown", ID, "--yes", "--wait").err()).contains("MKMLDeleter");
        assertNothingIsLeft();
    }

    @Test
    void vllmManifestsPassStrictValidationAndTheWebhooksInBothModesWithEverySetting() {
        set(
                "--node-selector",
                "pool=a",
                "--tolerations",
                "nvidia.com/gpu:NoSchedule,team=ml",
                "--image-pull-secret",
                "pull",
                "--service-account",
                "models",
                "--scratch-storage-class",
                "fast",
                "--api-key-secret",
                "key",
                "--pod-patch",
                PodsIT.PATCH,
                "--server-args=--max-num-seqs 64 --chat-template '{{ $(x) }}: \"y\"'");
        Api api = closing(new Api(
                new Kubeconfig(List.of(namespace.kubeconfig)),
                "test",
                namespace.name,
                shell.environment,
                InstantSource.system()));
        var objects = new Namespace(api);
        for (String mode : List.of("Standard", "Knative")) {
            set("--kserve-mode", mode);
            String manifest = submit("--dry-run", "--json", "--set", "quantization=w4a16")
                    .json()
                    .path("manifest")
                    .asText();
            List<HasMetadata> parsed = namespace
                    .admin
                    .resourceList(manifest.replace("WEIGHTS-ID", "id"))
                    .items();

            assertThat(parsed).map(HasMetadata::getKind).containsExactly("InferenceService", "Job");
            parsed.forEach(objects::tryOut);
            ((GenericKubernetesResource) parsed.getFirst()).setAdditionalProperty("specs", Map.of());
            assertThatThrownBy(() -> objects.tryOut(parsed.getFirst())).hasMessageContaining("unknown field");
        }
    }

    @Test
    void setUpFindsTheNamespaceKServeAndTheGpus() {
        Shell.Output added = shell.ok(
                "target",
                "add",
                "found",
                "--discover",
                "--kubeconfig",
                namespace.kubeconfig.toString(),
                "--context",
                "test",
                "--bucket",
                "weights",
                "--worker-image",
                "localhost/worker:1",
                "--cpus-per-gpu",
                "2",
                "--json");

        assertThat(Json.MAPPER.convertValue(added.json(), new TypeReference<Map<String, String>>() {}))
                .containsAllEntriesOf(Map.of(
                        "namespace",
                        namespace.name,
                        "serving",
                        "kserve",
                        "kserve_mode",
                        "Standard",
                        "gpu_type",
                        "Test-GPU",
                        "gpu_memory_gb",
                        "45",
                        "gpus_per_node",
                        "4",
                        "cpus_per_gpu",
                        "2"));
        assertThat(added.err())
                .contains("kserve_mode: Standard. KServe's default here is Knative, which is not installed.");
    }

    /** The server is made from the manifest that the release stored, with only the rights that it asked for. */
    @Test
    void aServerOfTheFrozenReleaseRunsOnUntouchedUntilItIsMadePrivate() throws Exception {
        Path home = Files.createDirectory(folder.resolve("released"));
        TestNamespace models = closing(new TestNamespace("models", home));
        models.prepare(Release.SCHEMA_5.file("rbac.yaml"));
        models.admin
                .namespaces()
                .withName("models")
                .edit(found -> new NamespaceBuilder(found)
                        .editMetadata()
                        .removeFromLabels("pod-security.kubernetes.io/enforce")
                        .endMetadata()
                        .build());
        models.admin.limitRanges().delete();
        models.admin
                .secrets()
                .withName("paddock-s3")
                .edit(found -> new SecretBuilder(found)
                        .editMetadata()
                        .addToAnnotations("serving.kserve.io/s3-endpoint", TestNamespace.S3)
                        .endMetadata()
                        .build());
        Release.SCHEMA_5.copyWorkspaceTo(home);
        Files.writeString(
                models.kubeconfig,
                Files.readString(models.kubeconfig).replace("contexts: [{name: test", "contexts: [{name: admin"));
        Files.writeString(home.resolve("settings.yaml"), "kubeconfig: kubeconfig");
        shell.environment.put("PADDOCK_WORKSPACE", home.toString());
        String manifest = shell.ok("manifest", ID).out();
        String weights = manifest.replaceFirst("(?s).*s3://weights/(\\S+)files/.*", "$1");
        Path gguf = TOOLS.resolve("starter-gguf/model.gguf");
        models.s3.createBucket(create -> create.bucket("weights"));
        models.s3.putObject(put -> put.bucket("weights").key(weights + "files/model.gguf"), gguf);
        models.s3.putObject(
                put -> put.bucket("weights").key(weights + "manifest.json"),
                RequestBody.fromString(
                        Json.write(Map.of("files", List.of(Map.of("path", "model.gguf", "size", Files.size(gguf)))))));
        models.apply(manifest);
        String outside = "http://acme-tiny-v1-models.models.test";
        slowly().ignoreExceptions()
                .until(() -> askChat(outside, "acme-tiny-v1", "none").statusCode() == 200);
        String pod = models.pods().getFirst().getMetadata().getUid();
        Stream.of("reward", "safety", "battles").forEach(role -> shell.ok("evaluator", "remove", role));

        shell.ok("chat", ID, "Hello");
        shell.ok("scale", ID, "1", "--wait");
        assertThat(endpoint(ID)).isEqualTo(outside);
        assertThat(shell.ok("doctor", "--target", "prod").out())
                .contains("Public now: acme-tiny-v1 (" + outside + ")", "for lack of: pods (create)");
        shell.ok("target", "set", "prod", "--visibility", "private");
        assertThat(shell.ok("doctor", "--target", "prod").out())
                .contains("Still exposed through KServe's ingress: acme-tiny-v1");
        assertThat(models.pods())
                .singleElement()
                .matches(found -> found.getMetadata().getUid().equals(pod));
        assertThat(models.inferenceServices().getFirst().getMetadata().getGeneration())
                .isEqualTo(1);

        shell.ok("unprotect", ID);
        shell.ok("deactivate", ID, "--wait");
        assertThat(shell.ok("reactivate", ID, "--wait").err()).contains("Reusing the weights");

        assertThat(endpoint(ID)).isEqualTo("http://acme-tiny-v1-predictor.models.svc.cluster.local");
        assertThat(askChat(outside, "acme-tiny-v1", "none").statusCode()).isEqualTo(404);
        assertThat(shell.ok("doctor", "--target", "prod").out()).doesNotContain("Still exposed");
        shell.ok("teardown", ID, "--yes", "--wait");
        slowly().untilAsserted(() -> assertThat(models.workloads()).isEmpty());
        assertThat(models.s3
                        .listObjectsV2(list -> list.bucket("weights").prefix(weights))
                        .contents())
                .isEmpty();
    }
}
