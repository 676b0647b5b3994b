package dev.paddock.services.submission;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.engine.RetryPolicy;
import dev.paddock.model.engine.RunState;
import dev.paddock.model.engine.StageRun;
import dev.paddock.model.fields.Documents;
import dev.paddock.model.load.StressRound;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Action;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.services.engine.LeaseTable;
import dev.paddock.services.testing.FakeTarget;
import dev.paddock.services.testing.ServicesTest;
import dev.paddock.services.testing.TestWorkspace;
import dev.paddock.services.testing.TinyModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeploymentTest extends ServicesTest {
    @BeforeEach
    void startEngine() {
        fixture.startEngine();
    }

    @Test
    void runsEveryStageAndRecordsWhatItLearned() {
        SubmissionId id = fixture.deploy();

        SubmissionState state = fixture.state(id);
        assertThat(state.stages())
                .map(StageRun::name)
                .containsExactly("ModelChecker", "VLLMUploader", "VLLMTemplater", "VLLMDeployer", "StressChecker");
        assertThat(state.stages()).map(StageRun::state).containsOnly(RunState.DONE);
        assertThat(state.submission().facts().parameters()).isEqualTo(TinyModel.PARAMETERS);
        assertThat(state.submission().endpoint()).isEqualTo(target.model.url());
        assertThat(state.p50Seconds()).isPositive();
        assertThat(fixture.events(id)).containsExactly("pending", "deployed");
        assertThat(target.jobs.existing).isEmpty();
    }

    @Test
    void backsOffTwiceAsLongEachTimeThenFailsWithTheLastOutputAndCleansUp() {
        target.servers.crashOnStart = true;
        SubmissionId id = fixture.submit();

        for (int attempt = 1; attempt <= 2; attempt++) {
            int failed = attempt;
            fixture.until(id, state -> state.stages().get(3).failedAttempts() == failed);
            // The lease is released a moment after the outcome is recorded.
            TestWorkspace.eventually()
                    .until(() -> fixture.store
                            .read(tx -> new LeaseTable(tx).inHand())
                            .isEmpty());
            fixture.advance(Duration.ofSeconds(2L * attempt).minusMillis(1));
            assertThat(fixture.store.<List<LeaseTable.Due>>read(tx -> new LeaseTable(tx).due()))
                    .isEmpty();
            assertThat(target.servers.starts).hasValue(attempt);
            fixture.advance(Duration.ofMillis(1));
        }

        assertThat(fixture.settle(id)).isEqualTo(Status.FAILED);
        assertThat(fixture.state(id).problem().orElseThrow().lastOutput()).containsExactly("output of start 3");
        assertThat(fixture.state(id).stages())
                .map(StageRun::state)
                .endsWith(RunState.FAILED, RunState.SKIPPED, RunState.DONE);
        assertThat(target.servers.existing).isEmpty();
        assertThat(target.storedWeights).hasSize(1);
    }

    @Test
    void aServerThatNeverBecomesReadyFailsAtTheDeadline() {
        target.model.healthy = false;
        SubmissionId id = fixture.submit();
        TestWorkspace.eventually()
                .until(() -> fixture.log(id).contains("output of start 1")
                        && fixture.log(id).getLast().startsWith("output")
                        && target.servers.starts.get() == 1);

        fixture.until(id, state -> {
            fixture.advance(Duration.ofMinutes(1));
            return state.settled();
        });

        Problem problem = fixture.state(id).problem().orElseThrow();
        assertThat(problem.cause()).contains("no completion within 10 m 00 s", "HTTP 503");
        assertThat(problem.lastOutput()).isNotEmpty();
        assertThat(target.servers.existing).isEmpty();
    }

    @Test
    void aRoundWithAFailureIsRepeatedAndBothAreKept() {
        target.model.failNext(1);

        SubmissionId id = fixture.deploy();

        assertThat(fixture.services.rounds().stressRounds(id))
                .map(StressRound::failed)
                .containsExactly(1, 0);
        assertThat(target.servers.starts).hasValue(1);
    }

    @Test
    void threeFailedRoundsFailTheStageAndRetryContinuesWithANewServer() {
        target.model.failNext(3 * FakeTarget.STRESS_REQUESTS);
        SubmissionId id = fixture.submit();
        assertThat(fixture.settle(id)).isEqualTo(Status.FAILED);
        assertThat(fixture.state(id).problem().orElseThrow().cause())
                .contains("3 of 3 stress requests failed", "HTTP 502");
        assertThat(fixture.state(id).p50Seconds()).isNull();

        fixture.act(Action.RETRY, id);

        assertThat(fixture.settle(id)).isEqualTo(Status.DEPLOYED);
        assertThat(fixture.services.rounds().stressRounds(id))
                .map(StressRound::failed)
                .containsExactly(3, 3, 3, 0);
        assertThat(fixture.log(id)).containsOnlyOnce("Check started", "Upload started", "Template started");
        assertThat(target.servers.starts).hasValue(2);
        assertThat(fixture.events(id)).containsExactly("pending", "failed", "pending", "deployed");
    }

    @ParameterizedTest
    @CsvSource({"true, stopped during the stress check", "false, hangs"})
    void aServerThatDiesOrHangsInTheStressCheckFailsItAtOnce(boolean dies, String cause) {
        target.model.script.add(_ -> {
            target.model.healthy = false;
            if (dies) {
                target.servers.crashAll();
            }
            throw new IOException("the connection drops");
        });
        SubmissionId id = fixture.submit();

        assertThat(fixture.settle(id)).isEqualTo(Status.FAILED);
        assertThat(fixture.state(id).problem().orElseThrow().inFull()).contains(cause, "output of start 1");
        assertThat(fixture.services.rounds().stressRounds(id)).hasSize(1);
    }

    @Test
    void aFailedCheckIsNotRepeatedAndStartsNothing() {
        SubmissionId id = fixture.submit(Documents.at("generation_params.max_input_tokens", TinyModel.CONTEXT));

        assertThat(fixture.until(id, SubmissionState::settled)
                        .problem()
                        .orElseThrow()
                        .toString())
                .contains("context is too long", "1984 or less");
        assertThat(target.jobs.starts).hasValue(0);
    }

    @Test
    void aBlockedRunStaysPendingAndContinuesByItself() {
        target.jobs.outcome = new Outcome.Blocked(new Problem("The token has expired.", "Sign in."));
        SubmissionId id = fixture.submit();
        assertThat(fixture.settle(id)).isEqualTo(Status.PENDING);
        assertThat(fixture.state(id).activity()).hasValue("Upload blocked");

        target.jobs.outcome = Outcome.DONE;
        fixture.advance(RetryPolicy.LONGEST_DELAY);

        assertThat(fixture.until(id, SubmissionState::serving).problem()).isEmpty();
    }

    @Test
    void onlyTwoDeploymentsRunAtOnceButATeardownNeedsNoSlot() {
        target.jobs.outcome = null;
        SubmissionId first = fixture.submit();
        SubmissionId second = fixture.submit();
        SubmissionId third = fixture.submit();
        SubmissionId fourth = fixture.submit();
        fixture.untilAt(first, "Upload 1 kB / 4 kB");
        fixture.untilAt(second, "Upload 1 kB / 4 kB");

        fixture.act(Action.TEARDOWN, fourth);

        assertThat(fixture.settle(fourth)).isEqualTo(Status.TORNDOWN);
        assertThat(fixture.state(third).activity()).hasValue("Check queued");
        target.jobs.outcome = Outcome.DONE;
        assertThat(Stream.of(first, second, third).map(fixture::settle)).containsOnly(Status.DEPLOYED);
        assertThat(target.jobs.starts).as("one job serves all three").hasValue(1);
    }

    @Test
    void weightsAreReusedOnlyForTheSameContentAndQuantization() throws IOException {
        fixture.deploy();
        fixture.settle(fixture.submit(Documents.at("generation_params.best_of", 2)));
        assertThat(target.jobs.starts).hasValue(1);

        fixture.settle(fixture.submit(Map.of("quantization", "q4")));
        Files.writeString(fixture.model.resolve("config.json"), " ", StandardOpenOption.APPEND);
        fixture.deploy();

        assertThat(target.storedWeights).hasSize(3);
    }
}
