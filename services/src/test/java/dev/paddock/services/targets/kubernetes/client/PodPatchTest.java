package dev.paddock.services.targets.kubernetes.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.paddock.model.problem.BadInputException;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeMount;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PodPatchTest {
    private static final PodTemplateSpec POD = new KubernetesSerialization().unmarshal("""
            ---
            metadata: {labels: {paddock.dev/workload: w}}
            spec:
              volumes: [{name: scratch, emptyDir: {}}]
              initContainers: [{name: fetch}]
              containers: [{name: server, env: [{name: HOME, value: /tmp}, {name: KEPT, value: "1"}]}]
            """, PodTemplateSpec.class);

    @Test
    void whatIsForAllPodsComesFirstAndThenWhatIsForOneKind() {
        PodPatch patch = PodPatch.parse("""
                labels: {team: ml}
                runtimeClassName: nvidia
                env: [{name: HOME, value: /home}]
                volumes: [{name: authority, configMap: {name: authority}}]
                volumeMounts: [{name: authority, mountPath: /etc/authority}]
                jobs:
                  annotations: {karpenter.sh/do-not-disrupt: true}
                  labels: {team: batch, sidecar.istio.io/inject: "false"}
                """);

        PodTemplateSpec job = patch.applyTo(POD, PodPatch.Scope.JOBS);
        PodTemplateSpec server = patch.applyTo(POD, PodPatch.Scope.SERVERS);

        assertThat(job.getMetadata().getLabels())
                .isEqualTo(Map.of("paddock.dev/workload", "w", "team", "batch", "sidecar.istio.io/inject", "false"));
        assertThat(job.getMetadata().getAnnotations()).isEqualTo(Map.of("karpenter.sh/do-not-disrupt", "true"));
        assertThat(server.getMetadata().getLabels()).isEqualTo(Map.of("paddock.dev/workload", "w", "team", "ml"));
        assertThat(server.getSpec().getRuntimeClassName()).isEqualTo("nvidia");
        assertThat(server.getSpec().getVolumes()).map(Volume::getName).containsExactly("scratch", "authority");
        assertThat(server.getSpec().getContainers().getFirst().getEnv())
                .map(variable -> variable.getName() + "=" + variable.getValue())
                .containsExactly("KEPT=1", "HOME=/home");
        assertThat(server.getSpec().getInitContainers().getFirst().getVolumeMounts())
                .map(VolumeMount::getMountPath)
                .containsExactly("/etc/authority");
    }

    @Test
    void anEmptyPatchChangesNothing() {
        assertThat(PodPatch.parse("# nothing yet").applyTo(POD, PodPatch.Scope.JOBS))
                .isEqualTo(POD);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            spec: {hostNetwork: true}                                       | has the key "spec", and takes only labels
            jobs: {servers: {}}                                             | has the key "jobs.servers"
            just words                                                      | must hold keys and values
            labels: {version: 1.10}                                         | the value of version in double quotes
            labels: {paddock.dev/workspace: x}                              | by which Paddock knows its own pods
            labels: {my team: ml}                                           | "my team" among its labels
            jobs: {labels: {team: "a/b"}}                                   | "team" among its jobs.labels
            env: [{name: A, valu: b}]                                       | has the key "valu" where
            affinity: {nodeAfinity: {}}                                     | has the key "nodeAfinity" where
            volumeMounts: [{name: ca, mountPath: /ca}]                      | mounts "ca", which is not among its volumes
            env: {A: b}                                                     | needs a list as env
            affinity: [a]                                                   | affinity in another shape
            servers: {env: [{name: VLLM_API_KEY, value: hunter2}]}          | gives VLLM_API_KEY a credential
            env: [{name: HTTPS_PROXY, value: "http://lee:hunter2@p:3128"}]  | gives HTTPS_PROXY a credential
            volumes: [{name: weights, emptyDir: {}}]                        | one of Paddock's own
            labels: {a: b                                                   | line 1
            """)
    void aMistakeIsNamed(String yaml, String cause) {
        assertThatThrownBy(() -> PodPatch.parse(yaml))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(cause)
                .hasMessageNotContaining("hunter2");
    }
}
