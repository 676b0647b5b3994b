package dev.paddock.views.targets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.engine.StageException;
import dev.paddock.views.context.Badge;
import dev.paddock.views.testing.ViewModelTest;
import java.time.Duration;
import java.util.Map;
import javafx.beans.value.ObservableValue;
import org.junit.jupiter.api.Test;

class TargetsViewModelTest extends ViewModelTest {
    @Test
    void theHeaderFollowsTheConnectionAndKeepsCountingWhenItIsLost() {
        var model = new TargetsViewModel(window.context, fixture.services.targets(), fixture.services.clusters());
        ObservableValue<Badge> connection = model.connection();
        window.settle();
        assertThat(connection.getValue().word()).isEqualTo("this computer");

        fixture.useCluster(Map.of());
        window.advance(Duration.ofSeconds(5));
        model.choose("prod");
        window.settle();
        assertThat(connection.getValue().word()).isEqualTo("connected, 0 s ago");

        fixture.cluster.servers.obstacle = StageException.blocked("401.", "Sign in.");
        window.advance(Duration.ofSeconds(40));
        assertThat(connection.getValue().word()).isEqualTo("not connected, last seen 40 s ago");
        assertThat(model.problem().getValue()).hasToString("401. Sign in.");

        fixture.cluster.servers.obstacle = null;
        window.advance(Duration.ofSeconds(5));
        assertThat(model.problem().getValue()).isNull();

        var nextTime = new TargetsViewModel(window.context, fixture.services.targets(), fixture.services.clusters());
        window.settle();
        assertThat(nextTime.currentName().getValue()).isEqualTo("prod");
    }
}
