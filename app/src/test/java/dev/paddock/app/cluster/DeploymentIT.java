package dev.paddock.app.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.app.testing.Shell;
import dev.paddock.model.text.TerminalText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import software.amazon.awssdk.core.sync.RequestBody;

/** A cluster with no KServe. */
@EnabledIfEnvironmentVariable(named = ClusterTest.IN_CLUSTER, matches = ".+")
class DeploymentIT extends ClusterTest {
    @Test
    @Tag(SLOW)
    void aRealModelGoesFromSubmitToTeardown() {
        set("--stress-requests=", "--gpu-memory-gb", "0", "--cpus-per-gpu", "2", "--llama-args=");
        assertThat(shell.ok("doctor", "--target", "test").out())
                .contains("There is no KServe", "Write, list, read and delete work")
                .doesNotContain("Fix:");
        namespace.s3.deleteBucket(delete -> delete.bucket(namespace.name));

        deploy();

        JsonNode shown = shell.ok("show", ID, "--json").json();
        assertThat(shown.at("/stress_rounds/0/requests").asInt()).isEqualTo(30);
        assertThat(shown.at("/stress_rounds/0/failed").asInt()).isZero();
        assertThat(shown.path("endpoint").asText())
                .isEqualTo("http://acme-tiny-v1." + namespace.name + ".svc.cluster.local");
        assertThat(namespace.keys())
                .map(key -> key.replaceFirst("^paddock/\\w+/\\w+/", ""))
                .containsExactly("files/model.gguf", "manifest.json");
        assertThat(shell.ok("manifest", ID).out())
                .contains("kind: \"Deployment\"", "kind: \"Service\"", "secretKeyRef")
                .doesNotContain(TestNamespace.S3_SECRET_KEY);
        assertThat(log(ID))
                .contains("acme-tiny-v1-uploader: ", "[event] Scheduled", "[fetch-weights] ")
                .doesNotContain("@progress", "may be missing");

        JsonNode profile = shell.ok("profile", ID, "--batch-sizes", "1,2", "--requests", "2", "--json")
                .json();
        assertThat(profile.path("latencies")).hasSize(2);
        assertThat(profile.path("replicas").asInt()).isEqualTo(1);

        shell.ok("deactivate", ID, "--wait");
        assertThat(namespace.workloads()).isEmpty();
        assertThat(namespace.keys()).hasSize(2);

        set("--stress-requests", "1");
        assertThat(shell.ok("resubmit", ID, "--set", "generation_params.temperature=0", "--wait")
                        .err())
                .contains("Reusing the weights");
        shell.ok("teardown", ID, "--yes", "--wait");
        assertThat(namespace.keys()).hasSize(2);
        assertThat(shell.ok("chat", "acme-tiny_v2", "What is the capital of France?")
                        .out())
                .contains("Paris");

        // The server's log as the node has it is stored once, in order, before the pod goes.
        List<String> printed = namespace
                .admin
                .pods()
                .resource(namespace.pods().getFirst())
                .inContainer("server")
                .getLog()
                .lines()
                .map(TerminalText::lastState)
                .filter(line -> !line.isBlank())
                .toList();
        shell.ok("teardown", "acme-tiny_v2", "--yes", "--wait");
        assertThat(log("acme-tiny_v2")
                        .lines()
                        .filter(line -> line.contains(" acme-tiny-v2: "))
                        .map(line -> line.replaceFirst(".*? acme-tiny-v2: ", ""))
                        .filter(line -> !line.startsWith("[event]") && !line.startsWith("[fetch-weights]"))
                        .limit(printed.size()))
                .hasSizeGreaterThan(20)
                .containsExactlyElementsOf(printed);
        assertNothingIsLeft();
    }

    @Test
    void cleanUpRemovesOnlyThisWorkspacesOrphans() {
        deploy();
        String workspace = namespace.keys().getFirst().split("/", -1)[1];
        String weights = namespace.keys().getFirst().replace("/files/model.gguf", "");
        for (String key : List.of(weights + "0/files/left", "paddock/" + workspace + "0/abc/files/theirs")) {
            namespace.s3.putObject(put -> put.bucket(namespace.name).key(key), RequestBody.fromString("x"));
        }
        suspendedJob("acme-tiny-v10-uploader", workspace);
        suspendedJob("theirs-v1-uploader", "another");
        suspendedJob("acme-tiny-v2-uploader", "another");

        JsonNode report = shell.ok("cluster", "--json").json();
        assertThat(report.at("/gpus/0").toString())
                .isEqualTo("{\"type\":\"Test-GPU\",\"nodes\":1,\"total\":4,\"used\":1,\"free\":3}");
        assertThat(report.at("/holders/0/submission_id").asText()).isEqualTo(ID);
        assertThat(report.path("orphans").findValuesAsText("name"))
                .containsExactly("acme-tiny-v10-uploader", weights.replaceFirst(".*/", "") + "0");
        // Another commit needs a job of its own.
        hub.head = "b".repeat(40);
        assertThat(shell.run("resubmit", ID, "--wait").err()).contains("The name acme-tiny-v2-uploader is taken");

        namespace.admin.apps().deployments().withName("acme-tiny-v1").delete();
        assertThat(shell.ok("show", ID).out()).contains("not answering", "vanished from the cluster");

        shell.ok("teardown", ID, "acme-tiny_v2", "--yes", "--wait");
        assertThat(namespace.keys()).hasSize(2);
        assertThat(namespace.workloads()).contains("Job acme-tiny-v10-uploader");
        assertThat(shell.run("cluster", "clean").code()).isEqualTo(2);
        shell.ok("cluster", "clean", "--yes");
        assertThat(namespace.workloads()).containsExactly("Job acme-tiny-v2-uploader", "Job theirs-v1-uploader");
        assertThat(namespace.keys()).containsExactly("paddock/" + workspace + "0/abc/files/theirs");
    }

    @Test
    void theDoctorNamesEachFaultAndItsFix() {
        set("--gpu-type", "H100", "--serving", "kserve", "--hub-secret", "paddock-hub");
        namespace.apply(
                "{apiVersion: v1, kind: Secret, metadata: {name: paddock-s3}, stringData: {AWS_ACCESS_KEY_ID: a-key, AWS_SECRET_ACCESS_KEY: not-the-key}}");
        namespace.admin.rbac().roles().withName("paddock").edit(role -> {
            role.getRules().removeIf(rule -> rule.getResources().contains("pods/log"));
            return role;
        });

        Shell.Output result = shell.run("doctor", "--target", "test");

        assertThat(result.code()).isEqualTo(1);
        assertThat(result.out())
                .contains(
                        "Missing: pods/log (get)",
                        "KServe is not installed",
                        "The cluster has: Test-GPU",
                        "There is no Secret paddock-hub",
                        "refused access to the bucket")
                .doesNotContain("not-the-key");
    }

    private void suspendedJob(String name, String workspace) {
        namespace.apply("""
                apiVersion: batch/v1
                kind: Job
                metadata:
                  name: %1$s
                  labels: {paddock.dev/workspace: "%2$s", paddock.dev/workload: %1$s}
                spec:
                  suspend: true
                  template: {spec: {restartPolicy: Never, containers: [{name: idle, image: "localhost/pause:1"}]}}
                """.formatted(name, workspace));
    }

    @Test
    void theClusterAcceptsTheEnginesManifest() throws IOException {
        try (var manifest = Files.newInputStream(Path.of("../installer/engine/deployment.yaml"))) {
            assertThat(namespace.admin.load(manifest).items())
                    .map(item ->
                            namespace.admin.resource(item).dryRun().create().getKind())
                    .containsExactly("ServiceAccount", "RoleBinding", "ConfigMap", "Deployment", "Service");
        }
    }
}
