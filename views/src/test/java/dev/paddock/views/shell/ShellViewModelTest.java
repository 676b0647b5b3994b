package dev.paddock.views.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Action;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.services.submission.SubmissionQuery;
import dev.paddock.styles.Theme;
import dev.paddock.views.context.Messages;
import dev.paddock.views.testing.TestWindow;
import dev.paddock.views.testing.ViewModelTest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ShellViewModelTest extends ViewModelTest {
    private ShellViewModel open() {
        var shell = new ShellViewModel(window.context, fixture.services, Screen.OVERVIEW, false);
        window.settle();
        return shell;
    }

    @Test
    void oneClickQueuesTheStarterAndShowsIt() {
        ShellViewModel shell = open();

        shell.deployStarter();
        window.settle();

        Spec spec = shell.detail.single().getValue().submission().spec();
        assertThat(spec.modelRepo()).isEqualTo("HuggingFaceTB/SmolLM2-135M-Instruct");
        assertThat(spec.generationParams().bestOf()).isEqualTo(2);
        assertThat(shell.overview.workload().getValue()).isEqualTo("0 models serving · 1 run in progress");
    }

    @Test
    void announcesEachOutcomeOnce() {
        open();
        fixture.startEngine();
        SubmissionId deployed = fixture.deploy();
        window.settle();

        fixture.act(Action.PROTECT, deployed);
        fixture.settle(fixture.submit(Map.of("model_repo", "acme/missing")));
        window.settle();

        assertThat(window.notices())
                .containsExactly("tiny_v1 is deployed.", "acme-missing_v1: Check failed: acme/missing does not exist.");
        assertThat(window.announced).isEqualTo(window.notices());
    }

    @Test
    void closingListsTheServersLeftRunningAndOtherwiseDoesNotAsk() {
        ShellViewModel shell = open();
        shell.requestClose();
        window.settle();
        assertThat(window.closed).isTrue();

        window.closed = false;
        fixture.startEngine();
        fixture.deploy();
        shell.requestClose();
        window.settle();

        assertThat(window.closed).isFalse();
        assertThat(window.question().consequences())
                .containsExactly("tiny_v1 keeps serving at " + fixture.target.model.url());
    }

    @Test
    void closingAsksBeforeItDropsATargetsUnsavedSettings() {
        ShellViewModel shell = open();
        shell.addCluster();
        shell.settings.get().form().get().field("name").set("prod");
        shell.requestClose();
        window.settle();

        assertThat(window.closed).isFalse();
        assertThat(window.question().title()).isEqualTo("Discard the changes?");
    }

    @Test
    void followsTheSystemsThemeUntilOneIsChosenAndRemembersChoices() {
        ShellViewModel shell = open();
        window.systemTheme.set(Theme.DARK);
        assertThat(shell.theme().getValue()).isEqualTo(Theme.DARK);
        shell.toggleTheme();
        fixture.submit(Map.of("model_repo", "acme/chat-a"));
        fixture.submit(Map.of("model_repo", "acme/chat-b"));
        fixture.submit(Map.of("model_repo", "acme/other"));
        shell.submissions.filter().set("chat");
        shell.submissions.status().set(Status.PENDING);
        shell.submissions.sortBy(SubmissionQuery.Sort.ID, true);
        window.context.remembered().save();

        window = new TestWindow(fixture);
        window.systemTheme.set(Theme.DARK);
        shell = open();
        assertThat(shell.theme().getValue()).isEqualTo(Theme.LIGHT);
        assertThat(shell.submissions.status().get()).isEqualTo(Status.PENDING);
        assertThat(shell.submissions.rows())
                .map(row -> row.id().toString())
                .containsExactly("acme-chat-b_v1", "acme-chat-a_v1");
    }

    @Test
    void thePaletteFindsSubmissionsAndOnlyCommandsThatCanRun() {
        SubmissionId id = fixture.submit(Map.of("model_repo", "acme/protea"));
        ShellViewModel shell = open();
        List<Command> commands =
                new Commands(shell, new Commands.Frame(() -> {}, () -> {}, () -> {}, () -> {}, () -> {})).all();
        var palette = new PaletteViewModel(window.context, fixture.services.submissions(), commands, shell::open);
        palette.text.set("PROTE");
        window.settle();
        assertThat(palette.matches().getValue()).map(Command::title).containsExactly("acme-protea_v1  ·  pending");

        palette.matches().getValue().getFirst().action().run();
        palette.text.set("protect");
        window.settle();
        assertThat(palette.matches().getValue()).map(Command::title).containsExactly("Protect…");
        palette.matches().getValue().getFirst().action().run();
        window.settle();
        window.question().reason().set("it is the baseline");
        window.context.messages().answer(true);
        window.settle();
        assertThat(fixture.services.history().of(id).getLast().reason()).isEqualTo("it is the baseline");
        assertThat(fixture.state(id).submission().isProtected()).isTrue();

        IntStream.range(0, 10).forEach(_ -> fixture.submit(Map.of("model_repo", "acme/protea")));
        palette.text.set("acme-protea_v1");
        window.settle();
        assertThat(palette.matches().getValue().getFirst().title()).startsWith("acme-protea_v1 ");
    }

    @Test
    void anEnterThatComesBeforeThePalettesMatchesIsKept() {
        SubmissionId id = fixture.submit(Map.of("model_repo", "acme/protea"));
        var opened = new ArrayList<SubmissionId>();
        var palette = new PaletteViewModel(window.context, fixture.services.submissions(), List.of(), opened::add);
        palette.text.set("protea");
        palette.whenFound(command -> command.action().run());
        window.settle();
        assertThat(opened).containsExactly(id);
    }

    @Test
    void theFormAsksBeforeItIsDiscardedOnlyIfItWasEdited() {
        ShellViewModel shell = open();
        shell.newSubmission();
        window.settle();
        shell.form().get().cancel();
        assertThat(shell.form().get()).isNull();

        shell.newSubmission();
        shell.form().get().field("model_repo").set("acme/typed");
        shell.form().get().cancel();
        window.context.messages().answer(false);
        assertThat(shell.form().get().field("model_repo").get()).isEqualTo("acme/typed");
    }

    @Test
    void goodNewsNeverPushesAnErrorOutAndASavedFileCanBeOpened() {
        window.context.messages().error("broken");
        window.picked = folder.resolve("saved.txt");
        IntStream.range(0, 4).forEach(_ -> window.context.saveText("saved.txt", () -> out -> out.write("text")));
        window.settle();
        assertThat(window.notices()).hasSize(3).startsWith("broken");

        window.context
                .messages()
                .notices()
                .getLast()
                .offer()
                .orElseThrow()
                .action()
                .run();
        window.settle();
        assertThat(window.opened).containsExactly(window.picked);
    }

    @Test
    void theOverviewWaitsForAnotherScreensFirstFrameUnlessItIsOpened() {
        fixture.submit();
        window.drawn.set(false);
        var waiting = new ShellViewModel(window.context, fixture.services, Screen.SUBMISSIONS, false);
        var opened = new ShellViewModel(window.context, fixture.services, Screen.SUBMISSIONS, false);
        opened.goTo(Screen.OVERVIEW);
        window.settle();
        assertThat(waiting.submissions.rows()).hasSize(1);
        assertThat(waiting.overview.workload().getValue()).contains("0 runs");
        assertThat(opened.overview.workload().getValue()).contains("1 run in progress");
        window.drawn.set(true);
        window.settle();
        assertThat(waiting.overview.workload().getValue()).contains("1 run in progress");
    }

    @Test
    void aQuestionThatIsBeingReadIsNotReplaced() {
        Stream.of("First?", "Second?")
                .forEach(title ->
                        window.context.messages().ask(new Messages.Question(title, List.of(), "Yes", "No", () -> {})));
        assertThat(window.question().title()).isEqualTo("First?");
    }
}
