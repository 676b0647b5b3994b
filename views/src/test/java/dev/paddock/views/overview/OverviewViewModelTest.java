package dev.paddock.views.overview;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.overview.Attention;
import dev.paddock.model.overview.Overview;
import dev.paddock.model.run.Action;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionId;
import dev.paddock.services.engine.Engine;
import dev.paddock.services.targets.Servers;
import dev.paddock.views.testing.DeskTest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javafx.beans.property.SimpleBooleanProperty;
import org.junit.jupiter.api.Test;

class OverviewViewModelTest extends DeskTest implements OverviewViewModel.Ways {
    private final List<String> went = new ArrayList<>();

    @Override
    public void open(SubmissionId id) {
        went.add("open " + id);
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
        var model = new OverviewViewModel(desk.context, new SimpleBooleanProperty(true), this);
        desk.settle();
        return model;
    }

    @Test
    void listsTheWorstFirstAndEachRemedyMendsItsTrouble() {
        bench.useCluster(Map.of("max_gpus", "4"));
        bench.startEngine();
        bench.settle(bench.submit(Map.of("model_repo", "acme/missing")));
        SubmissionId leaving = bench.submitToCluster("acme/leaving");
        bench.settle(leaving);
        bench.cluster.servers.stuck = true;
        bench.act(Action.TEARDOWN, leaving);
        bench.settle(leaving);
        bench.cluster.servers.existing.put("stray", new Servers.Starting());
        SubmissionId silent = bench.deploy();
        target.servers.crashAll();
        bench.watch.checkLocal();

        OverviewViewModel model = overview();
        List<Attention> items = model.attention().getValue();

        assertThat(items)
                .map(Attention::kind)
                .containsExactly(
                        Attention.Kind.NOT_ANSWERING,
                        Attention.Kind.TEARDOWN_UNCONFIRMED,
                        Attention.Kind.ORPHANED_GPUS,
                        Attention.Kind.FAILED);
        assertThat(model.overview().getValue().gpus()).containsExactly(new Overview.GpuUse("prod", 1, 4));
        bench.cluster.servers.stuck = false;
        items.subList(0, 3).forEach(model::remedy);
        desk.settle();
        assertThat(bench.settle(silent)).isEqualTo(Status.DEPLOYED);
        assertThat(bench.settle(leaving)).isEqualTo(Status.TORNDOWN);
        assertThat(went).containsExactly("cluster prod");
    }

    @Test
    void aCancelledOrSupersededFailureNeedsNobodyButWorkWithNoEngineDoes() {
        Engine engine = bench.startEngine();
        bench.settle(bench.submit(Map.of("model_repo", "acme/missing")));
        engine.close();
        SubmissionId next = bench.submit(Map.of("model_repo", "acme/missing"));
        assertThat(overview().attention().getValue()).map(Attention::kind).containsExactly(Attention.Kind.NO_ENGINE);
        bench.act(Action.CANCEL, next);
        bench.startEngine();
        bench.settle(next);
        assertThat(overview().attention().getValue()).isEmpty();
    }
}
