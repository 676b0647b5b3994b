package dev.paddock.model.targets;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.paddock.model.fields.FieldError;
import dev.paddock.model.fields.InvalidFieldsException;
import dev.paddock.model.text.Arguments;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

public class ClusterSettingsTest {
    public static ClusterSettings with(Map<String, String> changes) {
        var values = new HashMap<>(
                Map.of("context", "east", "namespace", "models", "bucket", "weights", "worker_image", "acme/worker:1"));
        values.putAll(changes);
        return ClusterSettings.read("prod", values, (_, _) -> {});
    }

    @Test
    void everyMistakeIsReportedTogether() {
        var values = Map.of(
                "namespace",
                "Models",
                "bucket",
                "s3://weights",
                "endpoint",
                "https://key:secret@store",
                "max_gpus",
                "0",
                "server_args",
                "--x 'open",
                "gpu_typ",
                "H100");

        assertThatThrownBy(() -> ClusterSettings.read("Prod East", values, (_, _) -> {}))
                .isInstanceOfSatisfying(
                        InvalidFieldsException.class,
                        e -> assertThat(e.errors())
                                .map(FieldError::path)
                                .containsExactlyInAnyOrder(
                                        "name",
                                        "context",
                                        "namespace",
                                        "bucket",
                                        "endpoint",
                                        "worker_image",
                                        "max_gpus",
                                        "server_args",
                                        "gpu_typ"))
                .hasMessageContaining("did you mean gpu_type?")
                .hasMessageNotContaining("key:secret");
    }

    @Test
    void aCredentialAmongTheArgumentsIsRefused() {
        assertThatThrownBy(() -> with(Map.of("server_args", "--dtype half --api-key=abc")))
                .hasMessageContaining("holds a credential");
    }

    @Test
    void placementIsReadAsKubectlWritesIt() {
        ClusterSettings settings = with(Map.of(
                "gpu_type",
                "H100",
                "node_selector",
                "pool=a, topology.kubernetes.io/zone=b,",
                "tolerations",
                "nvidia.com/gpu:NoSchedule, team=ml"));

        assertThat(settings.nodeSelector(false)).isEqualTo(Map.of("pool", "a", "topology.kubernetes.io/zone", "b"));
        assertThat(settings.nodeSelector(true)).containsEntry("nvidia.com/gpu.product", "H100");
        assertThat(settings.tolerations())
                .containsExactly(
                        new ClusterSettings.Taint("nvidia.com/gpu", null, "NoSchedule"),
                        new ClusterSettings.Taint("team", "ml", null));
    }

    @Test
    void argumentsKeepWhatIsQuotedAndExpandNothing() {
        assertThat(with(Map.of("server_args", "--a  '{\"b\": 1}' --c=\"d e\" $HOME ''"))
                        .arguments(TargetField.SERVER_ARGS))
                .containsExactly("--a", "{\"b\": 1}", "--c=d e", "$HOME", "");
    }

    @Test
    void everyDefaultPassesItsOwnRule() {
        assertThat(TargetField.form())
                .filteredOn(field -> !field.fallback().isEmpty())
                .allMatch(field -> field.rule().parse(field.fallback()).isPresent());
    }

    @Property(seed = "3")
    void quotedWordsComeBackAsTheyWere(@ForAll List<String> words) {
        String line = words.stream()
                .map(word -> "'" + word.replace("'", "'\"'\"'") + "'")
                .collect(joining(" "));

        assertThat(Arguments.split(line)).contains(words);
    }
}
