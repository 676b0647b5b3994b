package dev.paddock.services.targets.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.model.submission.spec.SpecReader;
import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.weights.SourceFile;
import dev.paddock.model.weights.Weights;
import dev.paddock.model.weights.WeightsPlan;
import dev.paddock.services.targets.Servers;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ManifestsTest {
    private static final Weights WEIGHTS = new Weights(
            "w1",
            new WeightsPlan("acme/chat", "abc", "w4a16", List.of(new SourceFile("$(HF_TOKEN).safetensors", 1, null))),
            "chat-v1-uploader");

    private static Manifests parts(Map<String, String> changes) {
        var values = new HashMap<>(Map.of("namespace", "models", "bucket", "weights", "worker_image", "worker:1"));
        values.putAll(changes);
        return new Manifests(new ClusterSettings("prod", values), new Ownership("0a1b"));
    }

    private static JsonNode service(Map<String, String> settings, long bytes) {
        return service(settings, bytes, Map.of("replicas", 2));
    }

    private static JsonNode service(Map<String, String> settings, long bytes, Map<String, ?> serving) {
        var server = new Servers.Definition(
                "chat-v1",
                "vllm",
                WEIGHTS,
                SpecReader.read(Map.of("model_repo", "acme/chat", "serving", serving), (_, _) -> {}));
        return Manifests.tree(
                new ServerManifest(parts(settings), server, bytes).build(true).getFirst());
    }

    @Test
    void aLargeModelsServiceAvoidsTheKnownTraps() {
        JsonNode predictor = service(Map.of(), 131_900_000_000L).at("/spec/predictor");
        JsonNode container = predictor.at("/containers/0");

        assertThat(container.path("args").valueStream().map(JsonNode::asText))
                .containsSequence("--max-model-len", "1088")
                .containsSequence("--tensor-parallel-size", "4");
        assertThat(predictor.at("/initContainers/0/env/0/value").asText()).contains("\"prefix\":\"paddock/0a1b/w1/\"");
        assertThat(container.at("/resources/limits").fieldNames())
                .toIterable()
                .containsExactlyInAnyOrder("cpu", "memory", "ephemeral-storage", "nvidia.com/gpu");
        assertThat(container.at("/resources/requests/memory")).isEqualTo(container.at("/resources/limits/memory"));
        assertThat(container.at("/startupProbe/failureThreshold").asInt()
                        * container.at("/startupProbe/periodSeconds").asInt())
                .isGreaterThan(3500);
        assertThat(container.at("/volumeMounts/0/mountPath").asText()).isEqualTo("/dev/shm");
        assertThat(predictor.at("/volumes/0/emptyDir/medium").asText()).isEqualTo("Memory");
        assertThat(predictor.path("enableServiceLinks").toString()).isEqualTo("false");
        assertThat(List.of(
                        predictor.path("minReplicas").asInt(),
                        predictor.path("maxReplicas").asInt()))
                .containsOnly(2);
    }

    @Test
    void aSpecsServingSectionOverridesTheTargetsAndKeepsItsOtherFlags() {
        JsonNode predictor = service(
                        Map.of("server_args", "--max-num-seqs 8 --enforce-eager --seed=1", "gpu_type", "h100"),
                        1,
                        Map.of(
                                "gpus",
                                2,
                                "replicas",
                                3,
                                "gpu_type",
                                "l4",
                                "image",
                                "vllm/vllm-openai:v0.11.0",
                                "max_model_len",
                                4096,
                                "server_args",
                                "--max_num_seqs=64 --no-enforce-eager"))
                .at("/spec/predictor");
        JsonNode container = predictor.at("/containers/0");

        assertThat(container.path("args").valueStream().map(JsonNode::asText))
                .containsSequence("--max-model-len", "4096")
                .containsSequence("--tensor-parallel-size", "2")
                .endsWith("--seed=1", "--max_num_seqs=64", "--no-enforce-eager")
                .doesNotContain("8", "--enforce-eager", "--custom-histogram-buckets");
        assertThat(container.path("image").asText()).isEqualTo("vllm/vllm-openai:v0.11.0");
        assertThat(container.at("/resources/limits/nvidia.com~1gpu").asText()).isEqualTo("2");
        assertThat(predictor.at("/nodeSelector/nvidia.com~1gpu.product").asText())
                .isEqualTo("l4");
        assertThat(predictor.path("minReplicas").asInt()).isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource({"auto, port-forward, true", "auto, url, false", "private, url, true", "public, port-forward, false"})
    void aServiceIsPrivateUnlessItsTargetOptsIn(String visibility, String access, boolean hidden) {
        assertThat(service(Map.of("visibility", visibility, "access", access), 1)
                        .at("/metadata/labels")
                        .has(ServerManifest.VISIBILITY))
                .isEqualTo(hidden);
    }

    @Test
    void whereTheClusterChoosesUsersNoneIsNamedAndVllmStillHasAHome() {
        JsonNode predictor = service(Map.of("run_as", "cluster", "scratch_storage_class", "gp3"), 1)
                .at("/spec/predictor");

        assertThat(predictor.toString()).contains("\"runAsNonRoot\":true").doesNotContain("runAsUser", "fsGroup");
        assertThat(predictor.at("/containers/0/env").findValuesAsText("name")).contains("HOME", "USER");
    }

    @Test
    void onlyPodsWithGpusGoToTheGpuNodesAndMustSeeOne() {
        var manifest = new JobManifest(
                parts(Map.of("gpu_node_selector", "pool=gpu", "gpu_label", "acme.test/card", "gpu_type", "a10g")));
        PodSpec tuning = manifest.build(WEIGHTS).getSpec().getTemplate().getSpec();
        PodSpec copying = manifest.build(new Weights("w2", WEIGHTS.plan().with("none", Map.of()), "job"))
                .getSpec()
                .getTemplate()
                .getSpec();

        assertThat(tuning.getNodeSelector()).isEqualTo(Map.of("pool", "gpu", "acme.test/card", "a10g"));
        assertThat(tuning.toString()).contains("\"needs_gpu\":true");
        assertThat(copying.getNodeSelector()).isEmpty();
        assertThat(copying.toString()).contains("\"needs_gpu\":false");
    }

    @Test
    void knativeGetsTheClustersSpellingAndALongerDeadline() {
        JsonNode service = service(Map.of("kserve_mode", "Serverless"), 50_000_000_000L);

        assertThat(service.at("/metadata/annotations/serving.kserve.io~1deploymentMode")
                        .asText())
                .isEqualTo("Serverless");
        assertThat(service.at("/metadata/annotations/serving.knative.dev~1progress-deadline")
                        .asText())
                .isEqualTo("1900s");
        assertThat(service.at("/spec/predictor").has("deploymentStrategy")).isFalse();
    }

    @Test
    void textCannotReachASecretThroughTheKubeletsExpansion() {
        assertThat(service(Map.of("server_args", "--note $(AWS_SECRET_ACCESS_KEY)"), 1)
                        .toString())
                .contains("\"$$(AWS_SECRET_ACCESS_KEY)\"");
        assertThat(Manifests.tree(new JobManifest(parts(Map.of("hub_secret", "hub"))).build(WEIGHTS))
                        .toString())
                .contains("$$(HF_TOKEN).safetensors");
    }

    @Property(seed = "7")
    void everyNameFitsKServesBudgetAndVersionsStayApart(
            @ForAll @IntRange(min = 1, max = 40) int stem,
            @ForAll @IntRange(min = 1, max = ServerName.LONGEST_NAMESPACE) int length) {
        String namespace = "n".repeat(length);
        String name = "ab-".repeat(14).substring(0, stem).replaceFirst("-$", "x") + "-v1";

        assertThat(ServerName.of(name, namespace) + "-predictor-" + namespace)
                .hasSizeLessThanOrEqualTo(63)
                .matches("[a-z][a-z0-9]*(-[a-z0-9]+)*");
        assertThat(ServerName.of(name, namespace)).isNotEqualTo(ServerName.of(name + "0", namespace));
    }

    @Test
    void theShippedRoleGrantsExactlyWhatTheDoctorAsksFor() throws IOException {
        List<?> documents = new KubernetesSerialization()
                .unmarshal(Files.readString(Path.of("../installer/rbac.yaml")).replaceAll("(?m)^#.*\n", ""));
        var granted = new ArrayList<Permission>();
        Manifests.tree(documents.getFirst())
                .path("rules")
                .forEach(rule -> rule.path("verbs").forEach(verb -> {
                    List<String> names = rule.has("resourceNames")
                            ? rule.path("resourceNames")
                                    .valueStream()
                                    .map(JsonNode::asText)
                                    .toList()
                            : Collections.singletonList(null);
                    names.forEach(name -> granted.add(new Permission(
                            verb.asText(),
                            rule.at("/apiGroups/0").asText(),
                            rule.at("/resources/0").asText(),
                            name)));
                }));

        var asked = new HashSet<>(Permission.neededOn(
                parts(Map.of("hub_secret", "paddock-hub", "api_key_secret", "paddock-api-key", "gateway", "internal"))
                        .settings()));
        asked.addAll(Permission.watches(true));
        for (String mode : List.of("Standard", "Knative")) {
            asked.addAll(Permission.usefulOn(
                    parts(Map.of("kserve_mode", mode, "visibility", "public")).settings(), true));
        }
        assertThat(granted).containsExactlyInAnyOrderElementsOf(asked);
    }
}
