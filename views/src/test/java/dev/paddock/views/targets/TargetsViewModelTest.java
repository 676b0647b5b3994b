package dev.paddock.views.targets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.engine.StageException;
import dev.paddock.views.context.Badge;
import dev.paddock.views.testing.ViewModelTest;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TargetsViewModelTest extends ViewModelTest {

    @Test
    void theHeaderFollowsEveryConnectionAndKeepsCountingWhenOneIsLost() {
        var targets = new TargetsViewModel(window.context, fixture.services.targets());
        var model = new ConnectionsViewModel(window.context, fixture.services.clusters(), targets);
        window.settle();
        assertThat(model.badges().getValue()).isEmpty();

        fixture.useCluster(Map.of());
        window.advance(Duration.ofSeconds(5));
        assertThat(model.badges().getValue()).map(Badge::word).containsExactly("prod connected");

        fixture.cluster.servers.obstacle = StageException.blocked("401.", "Sign in.");
        window.advance(Duration.ofSeconds(40));
        assertThat(model.badges().getValue()).map(Badge::word).containsExactly("prod down for 40 s");
        assertThat(model.problem().getValue()).hasToString("401. Sign in.");

        targets.narrowTo("local");
        assertThat(model.problem().getValue()).as("the banner is scoped").isNull();
        assertThat(model.badges().getValue()).as("the chips are not").hasSize(1);

        targets.narrowTo("prod");
        fixture.cluster.servers.obstacle = null;
        window.advance(Duration.ofSeconds(5));
        assertThat(model.problem().getValue()).isNull();

        var nextTime = new TargetsViewModel(window.context, fixture.services.targets());
        window.settle();
        assertThat(nextTime.currentName().getValue()).isEqualTo("prod");
        assertThat(nextTime.scope().getValue()).isEqualTo("prod");
    }

    @Test
    void aScopeWhoseTargetIsGoneWidensToAll() {
        window.context.scope().set("removed");
        var _ = new TargetsViewModel(window.context, fixture.services.targets());
        window.settle();
        assertThat(window.context.scopedTarget()).isNull();
    }
}
