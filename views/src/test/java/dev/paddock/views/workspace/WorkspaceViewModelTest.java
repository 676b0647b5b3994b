package dev.paddock.views.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.services.workspace.Workspace;
import dev.paddock.views.testing.DeskTest;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WorkspaceViewModelTest extends DeskTest {
    @Test
    void savesOnlyOnceEveryValueIsRight() {
        var model = new WorkspaceViewModel(desk.context);
        desk.settle();
        model.form().field("local.stress_requests").set("0");
        model.form().field("log_retention_days").set("30");
        model.save();
        desk.settle();
        assertThat(model.form().error("local.stress_requests").getValue()).contains("from 1 to");
        assertThat(bench.operations.storage().facts().retentionDays()).isNull();

        model.form().field("local.stress_requests").set("9");
        model.save();
        desk.settle();
        assertThat(Workspace.open(folder, Map.of()).settings().local().stress().requests())
                .isEqualTo(9);
        assertThat(bench.operations.storage().facts().retentionDays()).isEqualTo(30);
        assertThat(model.form().changed().getValue()).isFalse();
    }
}
