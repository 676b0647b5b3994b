package dev.paddock.app.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.app.testing.Shell;
import dev.paddock.services.kubernetes.Api;
import dev.paddock.services.kubernetes.Namespace;
import dev.paddock.services.kubernetes.Pods;
import dev.paddock.services.testing.FakeHub;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.io.IOException;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

@EnabledIfEnvironmentVariable(named = ClusterTest.IN_CLUSTER, matches = ".+")
class KServeIT extends ClusterTest {
    private KServeStandIn kserve;

    @BeforeEach
    void installKServe() throws IOException {
        kserve = closing(new KServeStandIn(namespace.admin));
    }

    @Test
    @Tag(SLOW)
    void aServiceIsDeployedScaledAndSeenGoneDespiteAStuckFinalizer() throws IOException {
        assertThat(shell.ok("doctor", "--target", "test").out())
                .contains("KServe accepts a trial InferenceService")
                .doesNotContain("Fix:");
        set("--kserve-mode", "Knative");
        assertThat(submit("--wait").err()).contains("Knative is not installed", "kserve_mode");
        set("--kserve-mode", "Standard", "--max-gpus", "2");

        shell.ok("retry", ID, "--wait");

        assertThat(shell.ok("show", ID, "--json").json().path("endpoint").asText())
                .isEqualTo("http://acme-tiny-v1-predictor." + namespace.name + ".svc.cluster.local");
        assertThat(log(ID)).contains("[storage-initializer] ");
        assertThat(shell.run("scale", ID, "3").err()).contains("the cap leaves 1");
        shell.ok("scale", ID, "2", "--wait");
        assertThat(namespace.pods()).hasSize(2).allMatch(Pods::ready);
        assertThat(shell.ok("cluster").out()).contains("holds 2 GPUs of its cap of 2", "Ready; 2 Running");

        kserve.stopped = true;
        Shell.Result stuck = shell.run("teardown", ID, "--yes", "--wait");
        assertThat(stuck.code()).isEqualTo(3);
        assertThat(stuck.err()).contains("has been Terminating for", KServeStandIn.FINALIZER);
        assertThat(namespace.keys()).hasSize(2);

        kserve.stopped = false;
        startEngine();
        untilListed("torndown");
        assertThat(kserve.all()).isEmpty();
        assertNothingIsLeft();
    }

    @Test
    void mkmlConvertsInAJobAndIsServedOverPredictAtItsUrl() {
        kserve.hasIngress = true;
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

        shell.ok("retry", ID, "--wait");

        JsonNode shown = shell.ok("show", ID, "--json").json();
        assertThat(shown.path("stages").findValuesAsText("name"))
                .containsExactly("ModelChecker", "MKMLizer", "MKMLTemplater", "MKMLDeployer", "StressChecker");
        assertThat(shown.at("/stress_rounds/0/requests").asInt()).isEqualTo(5);
        assertThat(shown.path("endpoint").asText()).startsWith("http://10.88.0.");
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
    void vllmManifestsPassStrictValidationInBothModesWithEverySetting() {
        set(
                "--node-selector",
                "pool=a",
                "--tolerations",
                "nvidia.com/gpu:NoSchedule,team=ml",
                "--image-pull-secret",
                "pull",
                "--service-account",
                "models",
                "--server-args=--max-num-seqs 64 --chat-template '{{ $(x) }}: \"y\"'");
        Api api = closing(new Api(namespace.kubeconfig, "test", namespace.name, InstantSource.system()));
        var objects = new Namespace(api, InstantSource.system());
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
}
