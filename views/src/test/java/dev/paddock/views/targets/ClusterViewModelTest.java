package dev.paddock.views.targets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.engine.StageException;
import dev.paddock.model.history.HistoryEntry;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.targets.Inventory;
import dev.paddock.model.targets.setup.ClusterReport;
import dev.paddock.services.testing.FakeCluster;
import dev.paddock.styles.Icon;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.Badge;
import dev.paddock.views.form.Dialogs;
import dev.paddock.views.form.FormDialogViewModel;
import dev.paddock.views.submission.ActionsViewModel;
import dev.paddock.views.testing.ViewModelTest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ClusterViewModelTest extends ViewModelTest {
    private final BooleanProperty showing = new SimpleBooleanProperty(true);
    private ClusterViewModel model;
    private SubmissionId id;

    @BeforeEach
    void deployOne() {
        fixture.useCluster(Map.of());
        fixture.startEngine();
        id = fixture.submitToCluster("acme/chat");
        fixture.settle(id);
        model = new ClusterViewModel(
                window.context,
                fixture.services.clusters(),
                new SimpleObjectProperty<>(
                        fixture.services.targets().list().getLast().name()),
                showing);
        window.settle();
    }

    @Test
    void aServiceThatVanishesIsFlaggedAtTheNextReadButOnlyWhileTheScreenShows() {
        assertThat(model.report().get().holders())
                .map(ClusterReport.Holding::name)
                .containsExactly(id.toString());
        showing.set(false);
        fixture.cluster.servers.existing.clear();
        window.advance(Duration.ofSeconds(10));
        assertThat(model.report().get().services()).noneMatch(ClusterReport.Service::flagged);

        showing.set(true);
        window.settle();
        assertThat(model.report().get().services())
                .map(ClusterViewModel::health)
                .containsExactly(new Badge(Icon.WARNING, "vanished", Tone.DANGER));
    }

    @Test
    void oldFiguresStayAndSayThatTheyAreOld() {
        fixture.cluster.servers.obstacle = StageException.blocked("401.", "Sign in.");
        window.advance(Duration.ofSeconds(30));

        assertThat(model.report().get().pools()).hasSize(1);
        assertThat(model.age().getValue()).isEqualTo("Read 30 s ago");
        assertThat(model.caveats().getValue()).contains("could not be refreshed. 401.");
    }

    @Test
    void cleanUpDeletesOnlyWhatWasListedInTheQuestion() {
        fixture.cluster.strays.add(FakeCluster.resource(Inventory.Resource.Type.JOB, "seen"));
        window.advance(Duration.ofSeconds(10));
        model.cleanUp(List.of());
        assertThat(window.question().consequences()).containsExactly("Deletes memory/seen (there)");
        fixture.cluster.strays.add(FakeCluster.resource(Inventory.Resource.Type.JOB, "later"));
        window.question().reason().set("left by the restore");
        window.context.messages().answer(true);
        window.settle();
        assertThat(fixture.store.<String>read(tx -> tx.sql()
                        .select("SELECT reason FROM events WHERE label = 'orphan deleted'")
                        .mapTo(String.class)
                        .one()))
                .endsWith("seen: left by the restore");

        assertThat(model.report().get().orphans()).map(Inventory.Resource::name).containsExactly("later");
        assertThat(fixture.cluster.storedWeights).hasSize(1);
    }

    @Test
    void scalingStaysOpenWithTheReasonUntilTheNumberIsAccepted() {
        var dialogs = new Dialogs(window.context);
        var actions = new ActionsViewModel(
                window.context,
                fixture.services.pages(),
                fixture.services.actions(),
                dialogs,
                window.select(id).states(),
                _ -> {});
        assertThat(actions.endpoint().getValue()).isEqualTo(fixture.cluster.model.url());
        actions.scale();
        FormDialogViewModel scaling = dialogs.current().getValue();

        scaling.form.field("replicas").set("0");
        scaling.apply();
        window.settle();
        assertThat(scaling.form.error("replicas").getValue()).contains("from 1 to 64");

        scaling.form.field("replicas").set("3");
        scaling.form.field("reason").set("the evening peak");
        scaling.apply();
        window.settle();
        assertThat(dialogs.current().getValue()).isNull();
        assertThat(fixture.services.history().of(id))
                .map(HistoryEntry::reason)
                .contains("from 1 to 3 replicas: the evening peak");
        assertThat(fixture.state(id).submission().replicas()).isEqualTo(3);
    }
}
