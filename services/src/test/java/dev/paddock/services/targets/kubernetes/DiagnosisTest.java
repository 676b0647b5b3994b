package dev.paddock.services.targets.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.targets.ClusterSettings;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.EventBuilder;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The causes that the test cluster cannot produce, because they need a GPU, a registry or an autoscaler. */
class DiagnosisTest {
    private static final Instant NOW = Instant.parse("2026-05-04T10:00:00Z");

    private final List<HasMetadata> objects = new ArrayList<>();
    private final List<Event> events = new ArrayList<>();
    private String output = "";

    private static <T> T parse(String yaml, Class<T> type) {
        return new KubernetesSerialization().unmarshal("---\n" + yaml, type);
    }

    private static Pod pod(String status) {
        return parse("""
                metadata: {name: chat-abc, uid: u1}
                spec:
                  nodeName: gpu-7
                  initContainers: [{name: storage-initializer, resources: {limits: {memory: 1G}}}]
                  containers: [{name: kserve-container}]
                status: %s""".formatted(status), Pod.class);
    }

    private static String crashed(int restarts) {
        return "{containerStatuses: [{name: kserve-container, restartCount: " + restarts
                + ", state: {terminated: {exitCode: 1}}}]}";
    }

    private Optional<Outcome.Unfinished> diagnose(String... podStatuses) {
        var snapshot = new Snapshot(
                objects,
                List.of(),
                Stream.of(podStatuses).map(DiagnosisTest::pod).toList(),
                events,
                null);
        return new Diagnosis(new ClusterSettings("prod", Map.of()), snapshot, NOW, (_, _) -> output).ofServer();
    }

    private void event(String reason, String message) {
        events.add(new EventBuilder()
                .withReason(reason)
                .withMessage(message)
                .withNewInvolvedObject()
                .withUid("u1")
                .endInvolvedObject()
                .build());
    }

    @Test
    void aPodWithNoStatusOrOneUnexplainedCrashIsStillOnItsWay() {
        assertThat(diagnose("null")).isEmpty();
        assertThat(diagnose(crashed(0))).isEmpty();
        assertThat(diagnose(crashed(1)))
                .get()
                .isInstanceOf(Outcome.Failed.class)
                .asString()
                .contains("crash loop");
    }

    @Test
    void vllmsOwnReasonsEndTheWaitAtTheFirstCrash() {
        Map.of(
                        "vllm: error: unrecognized arguments: --disable-log-requests",
                        "rejected a flag: --disable-log-requests",
                        "ValueError: The model's max seq len (32768) is larger than the maximum number of tokens that can be stored in KV cache (3664).",
                        "context is too large",
                        "ValueError: To serve at least one request with the model's max seq len (131072), 16.0 GiB KV cache is needed",
                        "context is too large",
                        "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB",
                        "ran out of GPU memory",
                        "ValueError: Free memory on device cuda:0 (3.1/79.1 GiB) on startup is less than desired GPU memory utilization (0.92, 72.8 GiB). Decrease it.",
                        "--gpu-memory-utilization to server_args",
                        "Value error, Model architectures ['NewForCausalLM'] are not supported for now. Supported architectures: many",
                        "does not know this architecture")
                .forEach((line, cause) -> {
                    output = line + "\nRuntimeError: Engine core initialization failed.";
                    assertThat(diagnose(crashed(0)))
                            .get()
                            .isInstanceOf(Outcome.Failed.class)
                            .asString()
                            .contains(cause);
                });
    }

    @Test
    void anUnknownCrashIsToldByItsFirstErrorAndNotItsLast() {
        output = "(EngineCore pid=7) PermissionError: [Errno 13] Permission denied: '/root/x'\n"
                + "  File x\n".repeat(60) + "RuntimeError: See root cause above.";

        assertThat(diagnose(crashed(1)))
                .get()
                .asString()
                .contains("Its first error was PermissionError: [Errno 13]", "run_as of target prod to image");
    }

    @ParameterizedTest
    @CsvSource({
        "ephemeral-storage, scratch_storage_class",
        "memory, server_memory_mb",
        "cpu, cpus_per_gpu",
        "nvidia.com/gpu, gpu_type"
    })
    void aPodThatFindsNoRoomNamesTheSettingOfWhatIsShort(String resource, String setting) {
        assertThat(diagnose("{conditions: [{type: PodScheduled, reason: Unschedulable, lastTransitionTime: '"
                        + NOW.minusSeconds(11) + "', message: '1 Insufficient " + resource + ".'}]}"))
                .get()
                .asString()
                .contains(setting);
    }

    @Test
    void theInitializersMemoryLimitIsKServesToRaise() {
        assertThat(
                        diagnose(
                                "{initContainerStatuses: [{name: storage-initializer, state: {running: {}}, lastState: {terminated: {exitCode: 137, reason: OOMKilled}}}]}"))
                .get()
                .asString()
                .contains("storage-initializer ran out of memory at its limit of 1.0 GB", "ClusterStorageContainer");
    }

    @Test
    void aPullIsGivenUpOnlyWhenTheRegistryHasSaidNo() {
        String backingOff =
                "{containerStatuses: [{name: kserve-container, image: 'acme/vllm:9', state: {waiting: {reason: ImagePullBackOff}}}]}";
        event("Failed", "Failed to pull image \"acme/vllm:9\": i/o timeout");
        assertThat(diagnose(backingOff)).get().isInstanceOf(Outcome.Retry.class);

        event("Failed", "Failed to pull image \"acme/vllm:9\": manifest unknown");
        assertThat(diagnose(backingOff))
                .get()
                .isInstanceOf(Outcome.Failed.class)
                .asString()
                .contains("acme/vllm:9 cannot be pulled: manifest unknown.");
    }

    @Test
    void anUnschedulablePodGetsAMomentAndThenBlocksUnlessANodeIsComing() {
        String status =
                "{conditions: [{type: PodScheduled, reason: Unschedulable, lastTransitionTime: '%s', message: '0/3 nodes: 3 Insufficient nvidia.com/gpu. preemption: no'}]}";
        assertThat(diagnose(status.formatted(NOW.minusSeconds(3)))).isEmpty();
        assertThat(diagnose(status.formatted(NOW.minusSeconds(11))))
                .get()
                .isInstanceOf(Outcome.Blocked.class)
                .asString()
                .contains("Insufficient nvidia.com/gpu.")
                .doesNotContain("preemption");

        event("TriggeredScaleUp", "pod triggered scale-up");
        assertThat(diagnose(status.formatted(NOW.minusSeconds(11)))).get().isInstanceOf(Outcome.Waiting.class);
    }

    @Test
    void aNameTooLongForAnotherDomainTemplateIsNamed() {
        objects.add(parse("""
                kind: InferenceService
                metadata: {name: chat}
                status: {conditions: [{type: Ready, status: "False", reason: ReconcileFailed, message: "must be no more than 63 characters"}]}""", GenericKubernetesResource.class));

        assertThat(diagnose())
                .get()
                .isInstanceOf(Outcome.Failed.class)
                .asString()
                .contains("too long", "shorter namespace");
    }

    @Test
    void aPodOnALostNodeIsReportedAndNotForced() {
        Pod pod = pod("{}");
        pod.getMetadata().setDeletionTimestamp(NOW.toString());
        var left = new Snapshot(List.of(), List.of(), List.of(pod), List.of(), null);

        assertThat(Deletion.obstacle(left, NOW, NOW.plusSeconds(5))).isEmpty();
        assertThat(Deletion.obstacle(left, NOW, NOW.plusSeconds(45)))
                .get()
                .asString()
                .contains("Terminating for 45 s", "gpu-7");
    }

    @Test
    void aSecondEvictionEndsTheWait() {
        String evicted =
                "{phase: Failed, reason: Evicted, message: 'The node was low on resource: ephemeral-storage.'}";

        assertThat(diagnose(evicted, "{}")).isEmpty();
        assertThat(diagnose(evicted, evicted, "{}")).get().asString().contains("evicted: The node was low on resource");
    }
}
