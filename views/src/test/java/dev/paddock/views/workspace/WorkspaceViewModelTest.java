package dev.paddock.views.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.services.workspace.Workspace;
import dev.paddock.views.testing.ViewModelTest;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WorkspaceViewModelTest extends ViewModelTest {
    @Test
    void savesOnlyOnceEveryValueIsRight() {
        var model = new WorkspaceViewModel(
                window.context,
                fixture.services.settings(),
                fixture.services.storage(),
                fixture.services.leaderboards());
        window.settle();
        model.form().field("local.stress_requests").set("0");
        model.form().field("log_retention_days").set("30");
        model.save();
        window.settle();
        assertThat(model.form().error("local.stress_requests").getValue()).contains("from 1 to");
        assertThat(fixture.services.storage().facts().retentionDays()).isNull();

        model.form().field("local.stress_requests").set("9");
        model.save();
        window.settle();
        assertThat(Workspace.open(folder, Map.of()).settings().local().stress().requests())
                .isEqualTo(9);
        assertThat(fixture.services.storage().facts().retentionDays()).isEqualTo(30);
        assertThat(model.form().changed().getValue()).isFalse();
    }

    @Test
    void everyMistakeIsShownAtOnceAndClosingKnowsOfTheUnsavedForm() {
        var model = new WorkspaceViewModel(
                window.context,
                fixture.services.settings(),
                fixture.services.storage(),
                fixture.services.leaderboards());
        window.settle();
        Map.of("log_retention_days", "soon", "engine.stage_attempts", "0", "kubeconfig", "absent.yaml")
                .forEach((key, text) -> model.form().field(key).set(text));
        window.settle();
        assertThat(model.form().outlook().getValue()).contains("Keep logs", "Attempts", "Kubeconfig");
        assertThat(window.context.drafts().unsaved()).containsExactly("the workspace's settings");
    }
}
