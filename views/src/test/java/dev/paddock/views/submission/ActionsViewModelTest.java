package dev.paddock.views.submission;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Action;
import dev.paddock.model.submission.Status;
import dev.paddock.views.form.Dialogs;
import dev.paddock.views.testing.ViewModelTest;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.SimpleObjectProperty;
import org.junit.jupiter.api.Test;

class ActionsViewModelTest extends ViewModelTest {
    private ActionsViewModel actions(SubmissionId... ids) {
        return new ActionsViewModel(
                window.context,
                fixture.services.pages(),
                fixture.services.actions(),
                new Dialogs(window.context),
                window.select(ids).states(),
                _ -> {});
    }

    @Test
    void aBulkTeardownListsWhatItTouchesAndSkipsTheProtected() {
        fixture.startEngine();
        SubmissionId plain = fixture.deploy();
        SubmissionId guarded = fixture.deploy();
        fixture.act(Action.PROTECT, guarded);

        actions(plain, guarded).perform(Action.TEARDOWN);
        window.settle();

        assertThat(window.question().title()).isEqualTo("Tear down tiny_v1 on local?");
        assertThat(window.question().consequences())
                .contains(
                        "Removes the server of tiny_v1 on local (" + fixture.target.model.url() + ")",
                        "Skips tiny_v2 (deployed, protected)");
        assertThat(fixture.state(plain).serving()).isTrue();
        window.context.messages().answer(true);
        window.settle();
        assertThat(Stream.of(plain, guarded).map(fixture::settle)).containsExactly(Status.TORNDOWN, Status.DEPLOYED);
    }

    @Test
    void anActionNeverReachesTheRowThatWasSelectedBefore() {
        SubmissionId before = fixture.submit();
        SubmissionId after = fixture.submit();
        var selected = new SimpleObjectProperty<>(List.of(before));
        var detail =
                new DetailViewModel(window.context, fixture.services.submissions(), selected, _ -> Optional.empty());
        var actions = new ActionsViewModel(
                window.context,
                fixture.services.pages(),
                fixture.services.actions(),
                new Dialogs(window.context),
                detail.states(),
                _ -> {});
        window.settle();

        selected.set(List.of(after));
        actions.perform(Action.PROTECT);
        window.settle();

        assertThat(window.question()).isNull();
        assertThat(fixture.events(before)).containsExactly("pending");
    }

    @Test
    void goingBackChangesNothing() {
        SubmissionId id = fixture.submit();
        actions(id).perform(Action.CANCEL);
        window.settle();

        window.context.messages().answer(false);
        window.settle();

        assertThat(fixture.events(id)).containsExactly("pending");
    }

    @Test
    void aSubmissionProtectedWhileTheQuestionIsOpenIsSpared() {
        SubmissionId id = fixture.submit();
        actions(id).perform(Action.TEARDOWN);
        window.settle();

        fixture.act(Action.PROTECT, id);
        window.context.messages().answer(true);
        window.settle();

        assertThat(window.notices()).containsExactly("tiny_v1 is protected. Unprotect it first.");
    }

    @Test
    void theButtonsFollowTheStatus() {
        SubmissionId id = fixture.submit();
        ActionsViewModel actions = actions(id);
        Supplier<Stream<Action>> allowed = () -> Stream.of(Action.values())
                .filter(action -> actions.allows(action).getValue());
        assertThat(allowed.get()).containsExactly(Action.CANCEL, Action.DEACTIVATE, Action.PROTECT, Action.TEARDOWN);

        fixture.act(Action.CANCEL, id);
        window.settle();

        assertThat(allowed.get()).containsExactly(Action.RETRY, Action.PROTECT, Action.TEARDOWN);
    }

    private ExportsViewModel exports(SubmissionId id) {
        return new ExportsViewModel(
                window.context,
                fixture.services.rounds(),
                fixture.services.loadExports(),
                fixture.services.pages(),
                fixture.services.exports(),
                window.select(id).states());
    }

    @Test
    void anExportSaysWhenThereIsNothingToSaveOrNowhereToSaveIt() {
        SubmissionId id = fixture.submit();
        window.picked = folder.resolve("missing/report.csv");
        exports(id).exportStress(false);
        window.settle();
        fixture.startEngine();
        fixture.settle(id);

        exports(id).exportStress(true);
        window.settle();

        assertThat(window.notices())
                .containsExactly(
                        "There is no stress round to export yet.",
                        "Could not write " + window.picked + ": no such file or folder.");
    }
}
