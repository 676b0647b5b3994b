package dev.paddock.views.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.cluster.ClusterReport;
import dev.paddock.model.cluster.Inventory;
import dev.paddock.model.run.SetbackException;
import dev.paddock.model.submission.SubmissionId;
import dev.paddock.services.testing.FakeCluster;
import dev.paddock.styles.Icon;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.Badge;
import dev.paddock.views.detail.ActionsViewModel;
import dev.paddock.views.detail.ScaleViewModel;
import dev.paddock.views.testing.DeskTest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ClusterViewModelTest extends DeskTest {
    private final BooleanProperty showing = new SimpleBooleanProperty(true);
    private ClusterViewModel model;
    private SubmissionId id;

    @BeforeEach
    void deployOne() {
        bench.useCluster(Map.of());
        bench.startEngine();
        id = bench.submitToCluster("acme/chat");
        bench.settle(id);
        model = new ClusterViewModel(
                desk.context,
                new SimpleObjectProperty<>(bench.operations.targets().list().getLast()),
                showing);
        desk.settle();
    }

    @Test
    void aServiceThatVanishesIsFlaggedAtTheNextReadButOnlyWhileTheScreenShows() {
        assertThat(model.report().get().holders())
                .map(ClusterReport.Holding::name)
                .containsExactly(id.toString());
        showing.set(false);
        bench.cluster.servers.existing.clear();
        desk.advance(Duration.ofSeconds(10));
        assertThat(model.report().get().services()).noneMatch(ClusterReport.Service::flagged);

        showing.set(true);
        desk.settle();
        assertThat(model.report().get().services())
                .map(ClusterViewModel::health)
                .containsExactly(new Badge(Icon.WARNING, "vanished", Tone.DANGER));
    }

    @Test
    void oldFiguresStayAndSayThatTheyAreOld() {
        bench.cluster.servers.obstacle = SetbackException.blocked("401.", "Sign in.");
        desk.advance(Duration.ofSeconds(30));

        assertThat(model.report().get().pools()).hasSize(1);
        assertThat(model.age().getValue()).isEqualTo("Read 30 s ago");
        assertThat(model.caveats().getValue()).contains("could not be refreshed. 401.");
    }

    @Test
    void cleanUpDeletesOnlyWhatWasListedInTheQuestion() {
        bench.cluster.strays.add(FakeCluster.resource(Inventory.Resource.Kind.JOB, "seen"));
        desk.advance(Duration.ofSeconds(10));
        model.cleanUp(List.of());
        assertThat(desk.question().consequences()).containsExactly("Deletes memory/seen (there)");
        bench.cluster.strays.add(FakeCluster.resource(Inventory.Resource.Kind.JOB, "later"));

        desk.context.messages().answer(true);
        desk.settle();

        assertThat(model.report().get().orphans()).map(Inventory.Resource::name).containsExactly("later");
        assertThat(bench.cluster.storedWeights).hasSize(1);
    }

    @Test
    void scalingStaysOpenWithTheReasonUntilTheNumberIsAccepted() {
        var actions = new ActionsViewModel(desk.context, desk.select(id).states(), _ -> {});
        assertThat(actions.endpoint().getValue()).isEqualTo(bench.cluster.model.url());
        actions.scale();
        ScaleViewModel scaling = actions.scaling().get();

        scaling.replicas().set("0");
        scaling.apply();
        desk.settle();
        assertThat(scaling.error().get()).contains("from 1 to 64");

        scaling.replicas().set("3");
        scaling.apply();
        desk.settle();
        assertThat(actions.scaling().get()).isNull();
        assertThat(bench.state(id).submission().replicas()).isEqualTo(3);
    }
}
