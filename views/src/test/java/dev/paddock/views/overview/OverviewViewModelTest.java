package dev.paddock.views.overview;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.overview.Attention;
import dev.paddock.model.overview.Overview;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Action;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.Submission;
import dev.paddock.services.engine.Engine;
import dev.paddock.services.targets.Servers;
import dev.paddock.views.form.Dialogs;
import dev.paddock.views.monitoring.AlertResponses;
import dev.paddock.views.testing.ViewModelTest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javafx.beans.property.SimpleBooleanProperty;
import org.junit.jupiter.api.Test;

class OverviewViewModelTest extends ViewModelTest implements OverviewViewModel.Navigation {
    private final List<String> went = new ArrayList<>();

    @Override
    public void open(SubmissionId id) {
        went.add("open " + id);
    }

    @Override
    public void openLog(SubmissionId id) {
        went.add("log " + id);
    }

    @Override
    public void resubmit(Submission previous) {
        went.add("resubmit " + previous.id());
    }

    @Override
    public void openCluster(String target) {
        went.add("cluster " + target);
    }

    @Override
    public void openEngines() {
        went.add("engines");
    }

    private OverviewViewModel overview() {
        var model = new OverviewViewModel(
                window.context,
                fixture.services.overviews(),
                fixture.services.pages(),
                fixture.services.actions(),
                new SimpleBooleanProperty(true),
                this,
                new AlertResponses(window.context, fixture.services.alerts(), new Dialogs(window.context), null, null));
        window.settle();
        return model;
    }

    @Test
    void listsTheWorstFirstAndEachRemedyMendsItsTrouble() {
        fixture.useCluster(Map.of("max_gpus", "4"));
        fixture.startEngine();
        fixture.settle(fixture.submit(Map.of("model_repo", "acme/missing")));
        SubmissionId leaving = fixture.submitToCluster("acme/leaving");
        fixture.settle(leaving);
        fixture.cluster.servers.stuck = true;
        fixture.act(Action.TEARDOWN, leaving);
        fixture.settle(leaving);
        fixture.cluster.servers.existing.put("stray", new Servers.Starting());
        SubmissionId silent = fixture.deploy();
        target.servers.crashAll();
        fixture.services.health().checkLocal();

        OverviewViewModel model = overview();
        List<Attention> items = model.attention().getValue();

        assertThat(items)
                .map(Attention::kind)
                .containsExactly(
                        Attention.Reason.NOT_ANSWERING,
                        Attention.Reason.TEARDOWN_UNCONFIRMED,
                        Attention.Reason.ORPHANED_GPUS,
                        Attention.Reason.FAILED);
        assertThat(model.overview().getValue().gpus()).containsExactly(new Overview.GpuUse("prod", 1, 4));
        fixture.cluster.servers.stuck = false;
        items.subList(0, 3).forEach(item -> {
            model.remedy(item);
            window.settle();
            window.context.messages().answer(true);
        });
        window.settle();
        window.context.messages().answer(true);
        window.settle();
        assertThat(fixture.settle(silent)).isEqualTo(Status.DEPLOYED);
        assertThat(fixture.settle(leaving)).isEqualTo(Status.TORNDOWN);
        assertThat(went).containsExactly("cluster prod");
    }

    @Test
    void aCancelledOrSupersededFailureNeedsNobodyButWorkWithNoEngineDoes() {
        Engine engine = fixture.startEngine();
        fixture.settle(fixture.submit(Map.of("model_repo", "acme/missing")));
        engine.close();
        SubmissionId next = fixture.submit(Map.of("model_repo", "acme/missing"));
        assertThat(overview().attention().getValue()).map(Attention::kind).containsExactly(Attention.Reason.NO_ENGINE);
        fixture.act(Action.CANCEL, next);
        fixture.startEngine();
        fixture.settle(next);
        assertThat(overview().attention().getValue()).isEmpty();
    }

    @Test
    void aDismissedCardStaysAwayForTheTeamUntilItsTroubleComesBack() {
        fixture.startEngine();
        SubmissionId id = fixture.submit(Map.of("model_repo", "acme/missing", "developer_uid", "evals"));
        fixture.settle(id);
        OverviewViewModel model = overview();
        window.advance(Duration.ofMinutes(5));
        Attention card = model.cards().getValue().getFirst();
        assertThat(model.caption(card).getValue()).isEqualTo("on local · evals · for 5 m");

        model.toggleDismissed(card);
        window.settle();
        assertThat(overview().attention().getValue()).isEmpty();
        assertThat(model.dismissedCount().getValue()).isEqualTo(1);

        fixture.act(Action.RETRY, id);
        fixture.settle(id);
        window.settle();
        model.openWorstLog();
        assertThat(went).containsExactly("log acme-missing_v1");
    }

    @Test
    void troubleOnAnotherTargetIsStillCounted() {
        fixture.startEngine();
        fixture.settle(fixture.submit(Map.of("model_repo", "acme/missing")));
        OverviewViewModel model = overview();
        window.context.scope().set("prod");
        assertThat(model.cards().getValue()).isEmpty();
        assertThat(model.elsewhere().getValue()).isEqualTo("1 more on other targets");
    }
}
