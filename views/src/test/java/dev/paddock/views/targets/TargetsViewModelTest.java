package dev.paddock.views.targets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.run.SetbackException;
import dev.paddock.views.context.Badge;
import dev.paddock.views.testing.DeskTest;
import java.time.Duration;
import java.util.Map;
import javafx.beans.value.ObservableValue;
import org.junit.jupiter.api.Test;

class TargetsViewModelTest extends DeskTest {
    @Test
    void theHeaderFollowsTheConnectionAndKeepsCountingWhenItIsLost() {
        var model = new TargetsViewModel(desk.context);
        ObservableValue<Badge> connection = model.connection();
        desk.settle();
        assertThat(connection.getValue().word()).isEqualTo("this computer");

        bench.useCluster(Map.of());
        desk.advance(Duration.ofSeconds(5));
        model.choose("prod");
        desk.settle();
        assertThat(connection.getValue().word()).isEqualTo("connected, 0 s ago");

        bench.cluster.servers.obstacle = SetbackException.blocked("401.", "Sign in.");
        desk.advance(Duration.ofSeconds(40));
        assertThat(connection.getValue().word()).isEqualTo("not connected, last seen 40 s ago");
        assertThat(model.problem().getValue()).hasToString("401. Sign in.");

        bench.cluster.servers.obstacle = null;
        desk.advance(Duration.ofSeconds(5));
        assertThat(model.problem().getValue()).isNull();

        var nextTime = new TargetsViewModel(desk.context);
        desk.settle();
        assertThat(nextTime.currentName().getValue()).isEqualTo("prod");
    }
}
