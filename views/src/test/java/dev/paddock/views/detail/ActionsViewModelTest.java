package dev.paddock.views.detail;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.run.Action;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.SubmissionId;
import dev.paddock.views.testing.DeskTest;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ActionsViewModelTest extends DeskTest {
    private ActionsViewModel actions(SubmissionId... ids) {
        return new ActionsViewModel(desk.context, desk.select(ids).states(), _ -> {});
    }

    @Test
    void aBulkTeardownListsWhatItTouchesAndSkipsTheProtected() {
        bench.startEngine();
        SubmissionId plain = bench.deploy();
        SubmissionId guarded = bench.deploy();
        bench.act(Action.PROTECT, guarded);

        actions(plain, guarded).perform(Action.TEARDOWN);
        desk.settle();

        assertThat(desk.question().title()).isEqualTo("Tear down tiny_v1 on local?");
        assertThat(desk.question().consequences())
                .contains(
                        "Removes the server of tiny_v1 on local (" + bench.target.model.url() + ")",
                        "Skips tiny_v2 (deployed, protected)");
        assertThat(bench.state(plain).serving()).isTrue();
        desk.context.messages().answer(true);
        desk.settle();
        assertThat(Stream.of(plain, guarded).map(bench::settle)).containsExactly(Status.TORNDOWN, Status.DEPLOYED);
    }

    @Test
    void goingBackChangesNothing() {
        SubmissionId id = bench.submit();
        actions(id).perform(Action.CANCEL);
        desk.settle();

        desk.context.messages().answer(false);
        desk.settle();

        assertThat(bench.events(id)).containsExactly("pending");
    }

    @Test
    void aSubmissionProtectedWhileTheQuestionIsOpenIsSpared() {
        SubmissionId id = bench.submit();
        actions(id).perform(Action.TEARDOWN);
        desk.settle();

        bench.act(Action.PROTECT, id);
        desk.context.messages().answer(true);
        desk.settle();

        assertThat(desk.notices()).containsExactly("tiny_v1 is protected. Unprotect it first.");
    }

    @Test
    void theButtonsFollowTheStatus() {
        SubmissionId id = bench.submit();
        ActionsViewModel actions = actions(id);
        Supplier<Stream<Action>> allowed = () -> Stream.of(Action.values())
                .filter(action -> actions.allows(action).getValue());
        assertThat(allowed.get()).containsExactly(Action.CANCEL, Action.DEACTIVATE, Action.PROTECT, Action.TEARDOWN);

        bench.act(Action.CANCEL, id);
        desk.settle();

        assertThat(allowed.get()).containsExactly(Action.RETRY, Action.PROTECT, Action.TEARDOWN);
    }

    @Test
    void anExportSaysWhenThereIsNothingToSaveOrNowhereToSaveIt() {
        SubmissionId id = bench.submit();
        desk.picked = folder.resolve("missing/report.csv");
        actions(id).exportStress(false);
        desk.settle();
        bench.startEngine();
        bench.settle(id);

        actions(id).exportStress(true);
        desk.settle();

        assertThat(desk.notices())
                .containsExactly(
                        "There is no stress round to export yet.",
                        "Could not write " + desk.picked + ": no such file or folder.");
    }
}
