package dev.paddock.views.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.run.Action;
import dev.paddock.model.spec.Spec;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.SubmissionId;
import dev.paddock.services.store.SubmissionQuery;
import dev.paddock.styles.Theme;
import dev.paddock.views.testing.Desk;
import dev.paddock.views.testing.DeskTest;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ShellViewModelTest extends DeskTest {
    private ShellViewModel open() {
        var shell = new ShellViewModel(desk.context, Screen.OVERVIEW);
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
        assertThat(shell.overview.workload().getValue()).isEqualTo("0 models serving · 1 run in progress");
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
        assertThat(desk.announced).isEqualTo(desk.notices());
    }

    @Test
    void closingListsTheServersLeftRunningAndOtherwiseDoesNotAsk() {
        ShellViewModel shell = open();
        shell.requestClose();
        desk.settle();
        assertThat(desk.closed).isTrue();

        desk.closed = false;
        bench.startEngine();
        bench.deploy();
        shell.requestClose();
        desk.settle();

        assertThat(desk.closed).isFalse();
        assertThat(desk.question().consequences())
                .containsExactly("tiny_v1 keeps serving at " + bench.target.model.url());
    }

    @Test
    void closingAsksBeforeItDropsATargetsUnsavedSettings() {
        ShellViewModel shell = open();
        shell.addCluster();
        shell.settings.get().form().get().field("name").set("prod");
        shell.requestClose();
        desk.settle();

        assertThat(desk.closed).isFalse();
        assertThat(desk.question().title()).isEqualTo("Discard the changes?");
    }

    @Test
    void followsTheSystemsThemeUntilOneIsChosenAndRemembersChoices() {
        ShellViewModel shell = open();
        desk.systemTheme.set(Theme.DARK);
        assertThat(shell.theme().getValue()).isEqualTo(Theme.DARK);
        shell.toggleTheme();
        bench.submit(Map.of("model_repo", "acme/chat-a"));
        bench.submit(Map.of("model_repo", "acme/chat-b"));
        bench.submit(Map.of("model_repo", "acme/other"));
        shell.submissions.filter().set("chat");
        shell.submissions.status().set(Status.PENDING);
        shell.submissions.sortBy(SubmissionQuery.Sort.ID, true);
        desk.context.remembered().save();

        desk = new Desk(bench);
        desk.systemTheme.set(Theme.DARK);
        shell = open();
        assertThat(shell.theme().getValue()).isEqualTo(Theme.LIGHT);
        assertThat(shell.submissions.status().get()).isEqualTo(Status.PENDING);
        assertThat(shell.submissions.rows())
                .map(row -> row.id().toString())
                .containsExactly("acme-chat-b_v1", "acme-chat-a_v1");
    }

    @Test
    void thePaletteFindsSubmissionsAndOnlyCommandsThatCanRun() {
        SubmissionId id = bench.submit(Map.of("model_repo", "acme/protea"));
        ShellViewModel shell = open();
        List<Command> commands = new Commands(shell, () -> {}, () -> {}, () -> {}).all();
        var palette = new PaletteViewModel(desk.context, commands, shell::open);
        palette.text.set("PROTE");
        desk.settle();
        assertThat(palette.matches().getValue()).map(Command::title).containsExactly("acme-protea_v1  ·  pending");

        palette.matches().getValue().getFirst().action().run();
        palette.text.set("protect");
        desk.settle();
        assertThat(palette.matches().getValue()).map(Command::title).containsExactly("Protect");
        palette.matches().getValue().getFirst().action().run();
        desk.settle();
        assertThat(bench.state(id).submission().isProtected()).isTrue();

        IntStream.range(0, 10).forEach(_ -> bench.submit(Map.of("model_repo", "acme/protea")));
        palette.text.set("acme-protea_v1");
        desk.settle();
        assertThat(palette.matches().getValue().getFirst().title()).startsWith("acme-protea_v1 ");
    }
}
