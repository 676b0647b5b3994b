package dev.paddock.services.targets.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.targets.Proposal;
import dev.paddock.model.weights.SourceFile;
import dev.paddock.model.weights.Weights;
import dev.paddock.model.weights.WeightsPlan;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Pods against nodes, and the settings that nodes suggest, for the kinds of node that the test cluster does not have. */
class NodeFitTest {
    private static final String SYSTEM =
            "{metadata: {labels: {pool: system}}, status: {allocatable: {cpu: 1930m, memory: 7Gi, ephemeral-storage: 18Gi}}}";
    private static final String L40S = """
            {metadata: {labels: {nvidia.com/gpu.product: L40S, nvidia.com/gpu.memory: "46068"}},
             spec: {taints: [{key: nvidia.com/gpu, value: present, effect: NoSchedule}, {key: node.kubernetes.io/not-ready, effect: NoSchedule}]},
             status: {allocatable: {cpu: "48", memory: 370Gi, ephemeral-storage: 900Gi, nvidia.com/gpu: "4"}}}""";
    private static final String KARPENTER = """
            {metadata: {labels: {karpenter.sh/nodepool: gpu, karpenter.k8s.aws/instance-gpu-name: %s, karpenter.k8s.aws/instance-gpu-memory: "%s"}},
             status: {allocatable: {cpu: 3920m, memory: 30Gi, ephemeral-storage: 18Gi, nvidia.com/gpu: "1"}}}""";
    private static final String A10G = KARPENTER.formatted("a10g", 24_576);

    private final Map<String, String> settings = new HashMap<>(
            Map.of("namespace", "models", "bucket", "weights", "worker_image", "worker:1", "cpus_per_gpu", "2"));

    private ClusterSettings settings() {
        return new ClusterSettings("prod", settings);
    }

    private static List<Node> nodes(String... yaml) {
        return Stream.of(yaml)
                .map(node -> new KubernetesSerialization().unmarshal("---\n" + node, Node.class))
                .toList();
    }

    private PodSpec job(String quantization, int gigabytes) {
        var plan = new WeightsPlan(
                "acme/chat",
                "abc",
                quantization,
                List.of(new SourceFile("model.safetensors", gigabytes * 1_000_000_000L, null)));
        return new JobManifest(new Manifests(settings(), new Ownership("w")))
                .build(new Weights("id", plan, "job"))
                .getSpec()
                .getTemplate()
                .getSpec();
    }

    private Optional<Concern> fit(PodSpec job, String... nodes) {
        return new NodeFit(settings(), nodes(nodes)).of(job, "job");
    }

    private static void assertConcern(Optional<Concern> concern, boolean certain, String... words) {
        assertThat(concern).get().returns(certain, Concern::certain).asString().contains(words);
    }

    @Test
    void aDiskThatIsTooSmallIsRefusedEvenUnderKarpenterUntilScratchComesFromAStorageClass() {
        assertConcern(
                fit(job("fp8", 48), SYSTEM, A10G),
                true,
                "97.0 GB of ephemeral-storage",
                "19.3 GB",
                "scratch_storage_class of target prod");

        settings.put("scratch_storage_class", "gp3");
        assertThat(fit(job("fp8", 48), SYSTEM, A10G)).isEmpty();
    }

    @Test
    void memoryThatNoNodeHasIsRefusedUnlessAnAutoscalerMayBringIt() {
        settings.put("tolerations", "nvidia.com/gpu");
        assertConcern(
                fit(job("w4a16", 470), SYSTEM, L40S),
                true,
                "948",
                "of memory",
                "job_memory_mb",
                "set autoscaler to yes");

        settings.put("autoscaler", "yes");
        assertConcern(fit(job("w4a16", 470), SYSTEM, L40S), false, "An autoscaler may add one");
    }

    @Test
    void tooFewCpusNameTheirSetting() {
        settings.putAll(Map.of("cpus_per_gpu", "4", "autoscaler", "no"));

        assertConcern(fit(job("w4a16", 1), A10G), true, "4 of cpu", "3.92", "cpus_per_gpu");
    }

    @Test
    void aClusterWithNoSuchNodeYetIsOnlyWarnedOf() {
        assertConcern(fit(job("w4a16", 470), SYSTEM), false, "No node with nvidia.com/gpu", "autoscaler");
    }

    @Test
    void onlyALastingTaintIsAskedFor() {
        assertConcern(fit(job("w4a16", 1), L40S), true, "Add nvidia.com/gpu:NoSchedule to tolerations");
    }

    @Test
    void aGpuWellBelowItsSettingIsFound() {
        settings.put("tolerations", "nvidia.com/gpu");
        assertThat(new NodeFit(settings(), nodes(L40S)).smallerGpu(job("w4a16", 1)))
                .contains(45);

        settings.put("gpu_memory_gb", "48");
        assertThat(new NodeFit(settings(), nodes(L40S)).smallerGpu(job("w4a16", 1)))
                .isEmpty();
    }

    private Map<String, String> proposed(String... nodes) {
        return new GpuDiscovery(settings(), nodes(nodes))
                .propose().settings().stream()
                        .collect(Collectors.toMap(setting -> setting.field().key(), Proposal.Setting::value));
    }

    @Test
    void theGpuSettingsAreReadFromFeatureDiscoverysLabels() {
        assertThat(proposed(SYSTEM, L40S))
                .isEqualTo(Map.of(
                        "gpu_resource",
                        "nvidia.com/gpu",
                        "gpu_label",
                        "nvidia.com/gpu.product",
                        "gpu_type",
                        "L40S",
                        "gpu_memory_gb",
                        "45",
                        "gpus_per_node",
                        "4",
                        "tolerations",
                        "nvidia.com/gpu:NoSchedule"));
    }

    @Test
    void underKarpenterTheCommonestTypeIsProposedUnlessOneIsNamed() {
        String t4 = KARPENTER.formatted("t4", 16_384);
        assertThat(proposed(t4, A10G, A10G))
                .containsAllEntriesOf(Map.of(
                        "gpu_label",
                        "karpenter.k8s.aws/instance-gpu-name",
                        "gpu_type",
                        "a10g",
                        "gpu_memory_gb",
                        "24",
                        "cpus_per_gpu",
                        "3"));

        settings.put("gpu_type", "t4");
        assertThat(proposed(t4, A10G, A10G)).containsEntry("gpu_memory_gb", "16");
    }

    @Test
    void whatNoLabelSaysIsLeftToTheUser() {
        String gke =
                "{metadata: {labels: {cloud.google.com/gke-accelerator: nvidia-l4}}, status: {allocatable: {cpu: '8', nvidia.com/gpu: '1'}}}";

        assertThat(proposed(gke)).containsEntry("gpu_type", "nvidia-l4").doesNotContainKey("gpu_memory_gb");
        assertThat(new GpuDiscovery(settings(), nodes(gke)).propose().notes())
                .singleElement()
                .asString()
                .contains("set gpu_memory_gb yourself");
        assertThat(proposed(SYSTEM)).isEmpty();
    }
}
