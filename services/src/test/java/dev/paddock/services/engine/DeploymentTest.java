package dev.paddock.services.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.fields.Documents;
import dev.paddock.model.latency.StressRound;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.run.Action;
import dev.paddock.model.run.Outcome;
import dev.paddock.model.run.RetryPolicy;
import dev.paddock.model.run.RunState;
import dev.paddock.model.run.StageRun;
import dev.paddock.model.run.SubmissionState;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.SubmissionId;
import dev.paddock.services.store.LeaseTable;
import dev.paddock.services.testing.Bench;
import dev.paddock.services.testing.BenchTest;
import dev.paddock.services.testing.FakeTarget;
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

class DeploymentTest extends BenchTest {
    @BeforeEach
    void startEngine() {
        bench.startEngine();
    }

    @Test
    void runsEveryStageAndRecordsWhatItLearned() {
        SubmissionId id = bench.deploy();

        SubmissionState state = bench.state(id);
        assertThat(state.stages())
                .map(StageRun::name)
                .containsExactly("ModelChecker", "VLLMUploader", "VLLMTemplater", "VLLMDeployer", "StressChecker");
        assertThat(state.stages()).map(StageRun::state).containsOnly(RunState.DONE);
        assertThat(state.submission().facts().parameters()).isEqualTo(TinyModel.PARAMETERS);
        assertThat(state.submission().endpoint()).isEqualTo(target.model.url());
        assertThat(state.p50Seconds()).isPositive();
        assertThat(bench.events(id)).containsExactly("pending", "deployed");
        assertThat(target.jobs.existing).isEmpty();
    }

    @Test
    void backsOffTwiceAsLongEachTimeThenFailsWithTheLastOutputAndCleansUp() {
        target.servers.crashOnStart = true;
        SubmissionId id = bench.submit();

        for (int attempt = 1; attempt <= 2; attempt++) {
            int failed = attempt;
            bench.until(id, state -> state.stages().get(3).failedAttempts() == failed);
            // The lease is released a moment after the setback is recorded.
            Bench.eventually().until(() -> bench.store.read(tx -> tx.leases().slotsInUse("local")) == 0);
            bench.advance(Duration.ofSeconds(2L * attempt).minusMillis(1));
            assertThat(bench.store.<List<LeaseTable.Due>>read(tx -> tx.leases().due()))
                    .isEmpty();
            assertThat(target.servers.starts).hasValue(attempt);
            bench.advance(Duration.ofMillis(1));
        }

        assertThat(bench.settle(id)).isEqualTo(Status.FAILED);
        assertThat(bench.state(id).problem().orElseThrow().lastOutput()).containsExactly("output of start 3");
        assertThat(bench.state(id).stages())
                .map(StageRun::state)
                .endsWith(RunState.FAILED, RunState.SKIPPED, RunState.DONE);
        assertThat(target.servers.existing).isEmpty();
        assertThat(target.storedWeights).hasSize(1);
    }

    @Test
    void aServerThatNeverBecomesReadyFailsAtTheDeadline() {
        target.model.healthy = false;
        SubmissionId id = bench.submit();
        Bench.eventually()
                .until(() -> bench.log(id).contains("output of start 1")
                        && bench.log(id).getLast().startsWith("output")
                        && target.servers.starts.get() == 1);

        bench.until(id, state -> {
            bench.advance(Duration.ofMinutes(1));
            return state.settled();
        });

        Problem problem = bench.state(id).problem().orElseThrow();
        assertThat(problem.cause()).contains("no completion within 10 m 00 s", "HTTP 503");
        assertThat(problem.lastOutput()).isNotEmpty();
        assertThat(target.servers.existing).isEmpty();
    }

    @Test
    void aRoundWithAFailureIsRepeatedAndBothAreKept() {
        target.model.failNext(1);

        SubmissionId id = bench.deploy();

        assertThat(bench.operations.queries().stressRounds(id))
                .map(StressRound::failed)
                .containsExactly(1, 0);
        assertThat(target.servers.starts).hasValue(1);
    }

    @Test
    void threeFailedRoundsFailTheStageAndRetryContinuesWithANewServer() {
        target.model.failNext(3 * FakeTarget.STRESS_REQUESTS);
        SubmissionId id = bench.submit();
        assertThat(bench.settle(id)).isEqualTo(Status.FAILED);
        assertThat(bench.state(id).problem().orElseThrow().cause())
                .contains("3 of 3 stress requests failed", "HTTP 502");
        assertThat(bench.state(id).p50Seconds()).isNull();

        bench.act(Action.RETRY, id);

        assertThat(bench.settle(id)).isEqualTo(Status.DEPLOYED);
        assertThat(bench.operations.queries().stressRounds(id))
                .map(StressRound::failed)
                .containsExactly(3, 3, 3, 0);
        assertThat(bench.log(id)).containsOnlyOnce("Check started", "Upload started", "Template started");
        assertThat(target.servers.starts).hasValue(2);
        assertThat(bench.events(id)).containsExactly("pending", "failed", "pending", "deployed");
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
        SubmissionId id = bench.submit();

        assertThat(bench.settle(id)).isEqualTo(Status.FAILED);
        assertThat(bench.state(id).problem().orElseThrow().inFull()).contains(cause, "output of start 1");
        assertThat(bench.operations.queries().stressRounds(id)).hasSize(1);
    }

    @Test
    void aFailedCheckIsNotRepeatedAndStartsNothing() {
        SubmissionId id = bench.submit(Documents.at("generation_params.max_input_tokens", TinyModel.CONTEXT));

        assertThat(bench.until(id, SubmissionState::settled)
                        .problem()
                        .orElseThrow()
                        .toString())
                .contains("context is too long", "1984 or less");
        assertThat(target.jobs.starts).hasValue(0);
    }

    @Test
    void aBlockedRunStaysPendingAndContinuesByItself() {
        target.jobs.outcome = new Outcome.Blocked(new Problem("The token has expired.", "Sign in."));
        SubmissionId id = bench.submit();
        assertThat(bench.settle(id)).isEqualTo(Status.PENDING);
        assertThat(bench.state(id).activity()).hasValue("Upload blocked");

        target.jobs.outcome = Outcome.DONE;
        bench.advance(RetryPolicy.LONGEST_DELAY);

        assertThat(bench.until(id, SubmissionState::serving).problem()).isEmpty();
    }

    @Test
    void onlyTwoDeploymentsRunAtOnceButATeardownNeedsNoSlot() {
        target.jobs.outcome = null;
        SubmissionId first = bench.submit();
        SubmissionId second = bench.submit();
        SubmissionId third = bench.submit();
        SubmissionId fourth = bench.submit();
        bench.untilAt(first, "Upload 1 kB / 4 kB");
        bench.untilAt(second, "Upload 1 kB / 4 kB");

        bench.act(Action.TEARDOWN, fourth);

        assertThat(bench.settle(fourth)).isEqualTo(Status.TORNDOWN);
        assertThat(bench.state(third).activity()).hasValue("Check queued");
        target.jobs.outcome = Outcome.DONE;
        assertThat(Stream.of(first, second, third).map(bench::settle)).containsOnly(Status.DEPLOYED);
        assertThat(target.jobs.starts).as("one job serves all three").hasValue(1);
    }

    @Test
    void weightsAreReusedOnlyForTheSameContentAndQuantization() throws IOException {
        bench.deploy();
        bench.settle(bench.submit(Documents.at("generation_params.best_of", 2)));
        assertThat(target.jobs.starts).hasValue(1);

        bench.settle(bench.submit(Map.of("quantization", "q4")));
        Files.writeString(bench.model.resolve("config.json"), " ", StandardOpenOption.APPEND);
        bench.deploy();

        assertThat(target.storedWeights).hasSize(3);
    }
}
