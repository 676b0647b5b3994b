package dev.paddock.views.targets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.targets.Check;
import dev.paddock.model.targets.TargetField;
import dev.paddock.services.testing.Kubeconfigs;
import dev.paddock.views.testing.ViewModelTest;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SettingsViewModelTest extends ViewModelTest {
    private TargetsViewModel targets;
    private SettingsViewModel model;

    @BeforeEach
    void openSettings() {
        targets = new TargetsViewModel(window.context, fixture.services.targets());
        model = new SettingsViewModel(
                window.context, fixture.services.targets(), fixture.services.targetChecks(), targets);
        window.settle();
    }

    private TargetFormViewModel form() {
        return model.form().get();
    }

    private void type(Map<String, String> values) {
        values.forEach((key, text) -> form().field(key).set(text));
        window.settle();
    }

    @Test
    void aClusterIsTestedBeforeItIsSavedAndThenChosen() {
        model.edit(null);
        type(Map.of("name", "prod", "bucket", "Not A Bucket"));
        assertThat(form().contexts().getValue()).containsExactly(Kubeconfigs.CONTEXT);
        assertThat(form().fields().outlook().getValue()).isEqualTo("To fix: Bucket");

        form().save();
        window.settle();
        assertThat(form().fields().outlook().getValue()).isEqualTo("To fix: Context; Namespace; Bucket; Worker image");

        type(Map.of(
                "context",
                Kubeconfigs.CONTEXT,
                "namespace",
                "models",
                "bucket",
                "weights",
                "worker_image",
                "worker:1"));
        form().test();
        window.settle();
        assertThat(form().findings().get()).map(Check::detail).containsExactly("prod is in memory.");
        assertThat(fixture.services.targets().list()).hasSize(1);

        form().save();
        window.settle();
        assertThat(form().savedName()).isEqualTo("prod");
        assertThat(targets.currentName().getValue()).isEqualTo("prod");
    }

    @Test
    void choosingAContextFillsInWhatTheClusterShowsAndNeverWhatWasTyped() {
        model.edit(null);
        type(Map.of("namespace", "mine"));
        type(Map.of("context", Kubeconfigs.CONTEXT));
        assertThat(form().fields().values())
                .containsAllEntriesOf(Map.of("namespace", "mine", "gpu_type", "H100", "gpu_memory_gb", ""));

        form().discovery().choose(TargetField.GPU_TYPE, "L4");
        window.settle();
        assertThat(form().fields().values()).containsAllEntriesOf(Map.of("gpu_type", "L4", "gpu_memory_gb", "22"));
        assertThat(form().setIn(TargetField.Section.GPUS).getValue()).isEqualTo(1L);

        form().discovery().choose(TargetField.GPU_TYPE, "H100");
        window.settle();
        assertThat(form().field("gpu_memory_gb").get()).isEmpty();
    }

    @Test
    void trialPodsRunOnlyWhenAskedFor() {
        fixture.useCluster(Map.of());
        window.advance(Duration.ofSeconds(5));
        model.edit("prod");

        form().testWithPods();
        window.settle();

        assertThat(form().findings().get()).map(Check::detail).containsExactly("prod is in memory.", "It ran.");
    }

    @Test
    void whatWasTypedIsNeverLostUnasked() {
        fixture.useCluster(Map.of());
        window.advance(Duration.ofSeconds(5));
        model.edit("prod");
        type(Map.of("max_gpus", "4"));

        fixture.useCluster(Map.of("max_gpus", "9"));
        window.advance(Duration.ofSeconds(5));
        model.edit("local");

        assertThat(form().field("max_gpus").get()).isEqualTo("4");
        assertThat(window.question().title()).isEqualTo("Discard the changes?");
    }

    @Test
    void removalAsksFirst() {
        fixture.useCluster(Map.of());
        model.remove("prod");
        window.settle();
        assertThat(fixture.services.targets().list()).hasSize(2);

        window.context.messages().answer(true);
        window.settle();
        assertThat(targets.names().getValue()).containsExactly("local");
    }
}
