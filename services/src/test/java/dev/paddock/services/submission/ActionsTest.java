package dev.paddock.services.submission;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.history.EventType;
import dev.paddock.model.history.HistoryEntry;
import dev.paddock.model.load.StressPlan;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.prompt.Conversation;
import dev.paddock.model.subject.DeploymentName;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Action;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.Submission;
import dev.paddock.services.engine.Engine;
import dev.paddock.services.testing.LoopbackServer;
import dev.paddock.services.testing.ServicesTest;
import dev.paddock.services.testing.TestWorkspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ActionsTest extends ServicesTest {
    private Engine engine;

    @BeforeEach
    void startEngine() {
        engine = fixture.startEngine();
    }

    @Test
    void deactivationKeepsTheWeightsForReactivationAndBothCanBeRepeated() {
        SubmissionId id = fixture.deploy();

        fixture.services.actions().apply(Action.DEACTIVATE, List.of(id), "the GPU is needed");
        assertThat(fixture.settle(id)).isEqualTo(Status.INACTIVE);
        assertThat(fixture.act(Action.DEACTIVATE, id)).containsExactly("tiny_v1 is inactive and holds no compute.");
        assertThat(target.servers.existing).isEmpty();
        assertThat(fixture.services.history().of(id).getLast())
                .isEqualTo(new HistoryEntry(
                        fixture.store.now(), TestWorkspace.USER, EventType.INACTIVE, "inactive", "the GPU is needed"));

        fixture.act(Action.REACTIVATE, id);
        assertThat(fixture.settle(id)).isEqualTo(Status.DEPLOYED);
        assertThat(fixture.act(Action.REACTIVATE, id)).containsExactly("tiny_v1 is already deployed.");
        assertThat(target.jobs.starts).hasValue(1);
    }

    @Test
    void protectionRefusesAWholeBatchAndLiftsToTheStatusUnderneath() {
        SubmissionId plain = fixture.deploy();
        SubmissionId guarded = fixture.deploy();
        fixture.act(Action.PROTECT, guarded);
        fixture.act(Action.PROTECT, guarded);

        assertThatThrownBy(() -> fixture.act(Action.TEARDOWN, plain, guarded))
                .hasMessage("tiny_v2 is protected. Unprotect it first.");
        assertThatThrownBy(() -> fixture.act(Action.DEACTIVATE, guarded)).isInstanceOf(BadInputException.class);

        assertThat(Action.CANCEL.on(fixture.state(guarded))).isInstanceOf(Action.Refused.class);
        assertThat(fixture.state(plain).serving()).isTrue();
        assertThat(fixture.state(guarded).submission().statusWord()).isEqualTo("protected");
        fixture.act(Action.UNPROTECT, guarded);
        assertThat(fixture.state(guarded).submission().statusWord()).isEqualTo("deployed");
        assertThat(fixture.events(guarded)).containsExactly("pending", "deployed", "protected", "unprotected");
    }

    @Test
    void cancelRemovesTheJobAndRetryGoesOnFromThere() {
        target.jobs.outcome = null;
        SubmissionId id = fixture.submit();
        fixture.untilAt(id, "Upload 1");

        fixture.act(Action.CANCEL, id);

        assertThat(fixture.settle(id)).isEqualTo(Status.FAILED);
        assertThat(fixture.state(id).activity()).hasValue("Upload cancelled");
        assertThat(target.jobs.existing).isEmpty();
        target.jobs.outcome = Outcome.DONE;
        fixture.act(Action.RETRY, id);
        assertThat(fixture.settle(id)).isEqualTo(Status.DEPLOYED);
    }

    @Test
    void cancelLeavesAJobThatAnotherSubmissionWaitsFor() {
        target.jobs.outcome = null;
        SubmissionId first = fixture.submit();
        SubmissionId second = fixture.submit();
        fixture.untilAt(first, "Upload 1");
        fixture.untilAt(second, "Upload 1");

        fixture.act(Action.CANCEL, first);
        fixture.settle(first);
        target.jobs.outcome = Outcome.DONE;

        assertThat(fixture.settle(second)).isEqualTo(Status.DEPLOYED);
        assertThat(target.jobs.starts).hasValue(1);
    }

    @Test
    void teardownInterruptsARequestInFlight() {
        var never = new CountDownLatch(1);
        target.model.script.add(_ -> LoopbackServer.hold(never));
        SubmissionId id = fixture.submit();
        TestWorkspace.eventually().until(target.model.script::isEmpty);

        fixture.act(Action.TEARDOWN, id);

        assertThat(fixture.settle(id)).isEqualTo(Status.TORNDOWN);
        assertThat(fixture.events(id)).containsExactly("pending", "tearing down", "torndown");
        assertThat(target.servers.existing).isEmpty();
    }

    @Test
    void onlyTheLastReferenceDeletesTheWeights() {
        SubmissionId first = fixture.deploy();
        SubmissionId second = fixture.deploy();
        assertThat(fixture.services.actions().consequences(Action.TEARDOWN, List.of(first)))
                .contains("Keeps the weights of tiny, which tiny_v2 still uses");

        fixture.act(Action.TEARDOWN, first);
        fixture.settle(first);
        assertThat(target.storedWeights).hasSize(1);
        assertThat(target.servers.existing).containsOnlyKeys("tiny-v2");
        assertThat(fixture.services.actions().consequences(Action.TEARDOWN, List.of(second)))
                .contains("Deletes Paddock's copy of the weights of tiny in memory");

        fixture.act(Action.TEARDOWN, second);
        fixture.settle(second);
        assertThat(target.storedWeights).isEmpty();
        assertThat(fixture.act(Action.TEARDOWN, second)).containsExactly("tiny_v2 is torn down.");
        assertThat(fixture.services.rounds().stressRounds(second)).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aQueuedResubmissionHoldsTheWeightsAndDropsThemIfTheSourceHasChanged(boolean changed) throws IOException {
        SubmissionId first = fixture.deploy();
        engine.close();
        Submission previous = fixture.state(first).submission();
        SubmissionId second = fixture.resubmit(previous, previous.spec().toDocument(), null, false);
        fixture.act(Action.TEARDOWN, first);
        fixture.startEngine(first);
        assertThat(fixture.settle(first)).isEqualTo(Status.TORNDOWN);

        Files.writeString(fixture.model.resolve("config.json"), changed ? " " : "", StandardOpenOption.APPEND);
        fixture.startEngine(second);

        assertThat(fixture.settle(second)).isEqualTo(Status.DEPLOYED);
        assertThat(target.jobs.starts).hasValue(changed ? 2 : 1);
        assertThat(target.storedWeights).hasSize(1);
    }

    @Test
    void anExtraStressRoundEndsWhenItsModelIsDeactivated() {
        SubmissionId id = fixture.deploy();

        assertThatThrownBy(() -> fixture.services
                        .loadTests()
                        .stress(
                                id,
                                StressPlan.STANDARD.load().batch(1, 100_000),
                                _ -> fixture.act(Action.DEACTIVATE, id)))
                .hasMessageContaining("cut short");

        assertThat(fixture.services.rounds().stressRounds(id).getLast().complete())
                .isFalse();
    }

    @Test
    void teardownsAtTheSameMomentStillDeleteTheWeights() {
        SubmissionId[] ids = Stream.generate(fixture::deploy).limit(4).toArray(SubmissionId[]::new);

        fixture.act(Action.TEARDOWN, ids);

        assertThat(Stream.of(ids).map(fixture::settle)).containsOnly(Status.TORNDOWN);
        assertThat(target.storedWeights).isEmpty();
    }

    @Test
    void teardownIsNotDoneUntilTheServerIsSeenGoneAndNeverGivesUp() {
        SubmissionId id = fixture.deploy();
        target.servers.stuck = true;

        fixture.act(Action.TEARDOWN, id);

        assertThat(fixture.settle(id)).isEqualTo(Status.DEPLOYED);
        assertThat(fixture.state(id).problem().orElseThrow().cause()).isEqualTo("The server tiny-v1 is still there.");
        assertThat(target.storedWeights).hasSize(1);
        target.servers.stuck = false;
        fixture.act(Action.TEARDOWN, id);
        assertThat(fixture.settle(id)).isEqualTo(Status.TORNDOWN);
    }

    @Test
    void aLostServerReadsNotAnsweringUntilItIsReactivated() {
        SubmissionId id = fixture.deploy();
        target.servers.crashAll();

        fixture.services.health().checkLocal();
        fixture.services.health().checkLocal();

        assertThat(fixture.state(id).submission().notAnswering()).isTrue();
        assertThatThrownBy(() ->
                        fixture.services.chat().chat(id, Conversation.plain().with("User", "Hello")))
                .hasMessageContaining("Reactivate it");
        fixture.act(Action.REACTIVATE, id);
        fixture.settle(id);
        assertThat(fixture.services.health().check(id).problem()).isEmpty();
        assertThat(fixture.events(id)).containsExactly("pending", "deployed", "not answering", "pending", "deployed");
    }

    @Test
    void aServerThatRecoversReadsAnsweringAgain() {
        SubmissionId id = fixture.deploy();
        target.model.healthy = false;
        assertThat(fixture.services.health().check(id).submission().notAnswering())
                .isTrue();

        target.model.healthy = true;

        assertThat(fixture.services.health().check(id).submission().notAnswering())
                .isFalse();
    }

    @Test
    void anySequenceOfActionsEndsSettledWithNothingLeaked() {
        var random = new Random(7);
        List<SubmissionId> ids = Stream.generate(fixture::submit).limit(5).toList();
        List<Action> actions = List.of(Action.CANCEL, Action.RETRY, Action.DEACTIVATE, Action.REACTIVATE);
        for (int step = 0; step < 120; step++) {
            SubmissionId id = ids.get(random.nextInt(ids.size()));
            Action action = actions.get(random.nextInt(actions.size()));
            try {
                fixture.act(action, id);
            } catch (BadInputException refused) {
                assertThat(refused).hasMessageStartingWith(id.toString());
            }
            if (random.nextInt(6) == 0) {
                fixture.settle(id);
            }
        }

        List<String> deployed = ids.stream()
                .filter(id -> fixture.settle(id) == Status.DEPLOYED)
                .map(id -> DeploymentName.createdFor(id).value())
                .toList();

        assertThat(ids).noneMatch(id -> fixture.state(id).submission().status() == Status.PENDING);
        assertThat(target.servers.existing.keySet()).containsExactlyInAnyOrderElementsOf(deployed);
        fixture.act(Action.TEARDOWN, ids.toArray(SubmissionId[]::new));
        assertThat(ids.stream().map(fixture::settle)).containsOnly(Status.TORNDOWN);
        assertThat(List.of(target.servers.existing.keySet(), target.jobs.existing.keySet(), target.storedWeights))
                .allMatch(Set::isEmpty);
    }
}
