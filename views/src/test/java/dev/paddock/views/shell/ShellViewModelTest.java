package dev.paddock.views.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.run.Action;
import dev.paddock.model.spec.Spec;
import dev.paddock.model.submission.SubmissionId;
import dev.paddock.styles.Theme;
import dev.paddock.views.testing.DeskTest;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ShellViewModelTest extends DeskTest {
    private ShellViewModel open() {
        var shell = new ShellViewModel(desk.context, Theme.LIGHT);
        desk.settle();
        return shell;
    }

    @Test
    void oneClickQueuesTheStarterAndShowsIt() {
        ShellViewModel shell = open();

        shell.deployStarter();
        desk.settle();

        Spec spec = shell.detail.single().getValue().submission().spec();
        assertThat(spec.modelRepo()).isEqualTo("HuggingFaceTB/SmolLM2-135M-Instruct");
        assertThat(spec.generationParams().bestOf()).isEqualTo(2);
        assertThat(shell.workload().get()).isEqualTo("0 models serving · 1 run in progress");
    }

    @Test
    void announcesEachOutcomeOnce() {
        open();
        bench.startEngine();
        SubmissionId deployed = bench.deploy();
        desk.settle();

        bench.act(Action.PROTECT, deployed);
        bench.settle(bench.submit(Map.of("model_repo", "acme/missing")));
        desk.settle();

        assertThat(desk.notices())
                .containsExactly("tiny_v1 is deployed.", "acme-missing_v1: Check failed: acme/missing does not exist.");
    }

    @Test
    void closingListsTheServersLeftRunningAndOtherwiseDoesNotAsk() {
        var closes = new AtomicInteger();
        ShellViewModel shell = open();
        shell.requestClose(closes::incrementAndGet);
        desk.settle();
        assertThat(closes).hasValue(1);

        bench.startEngine();
        bench.deploy();
        shell.requestClose(closes::incrementAndGet);
        desk.settle();

        assertThat(closes).hasValue(1);
        assertThat(desk.question().consequences())
                .containsExactly("tiny_v1 keeps serving at " + bench.target.model.url());
    }

    @Test
    void remembersTheTheme() {
        open().toggleTheme();
        desk.settle();

        assertThat(ShellViewModel.savedTheme(bench.operations)).hasValue(Theme.DARK);
    }
}
