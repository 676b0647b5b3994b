package dev.paddock.model.overview;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.engine.Run;
import dev.paddock.model.engine.RunState;
import dev.paddock.model.engine.StageRun;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Lifecycle;
import dev.paddock.model.submission.ModelFacts;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.targets.TargetId;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StageDurationsTest {
    private static final Instant START = Instant.EPOCH;

    private static StageDurations durations(long billions, int... uploadSeconds) {
        return new StageDurations(IntStream.of(uploadSeconds)
                .mapToObj(seconds -> new StageDurations.Past(
                        "prod",
                        "none",
                        billions * 1_000_000_000,
                        Map.of("VLLMUploader", Duration.ofSeconds(seconds), "VLLMDeployer", Duration.ofSeconds(60))))
                .toList());
    }

    private final Submission submission = new Submission(
            new SubmissionId("a", 1),
            TargetId.parse("prod"),
            Spec.BLANK,
            Status.PENDING,
            false,
            START,
            new ModelFacts("Llama", 8_000_000_000L, "r", "vllm"),
            null,
            null,
            null,
            null);
    private final Run uploading = new Run(
            1,
            submission.id(),
            submission.targetId(),
            Lifecycle.DEPLOY.kind(),
            RunState.RUNNING,
            "lee",
            "",
            null,
            List.of(
                    new StageRun(0, "VLLMUploader", "Upload", RunState.RUNNING, 0, START, null, null, null),
                    StageRun.queued(1, "VLLMDeployer", "Deploy")));

    @Test
    void theEstimateIsWhatTheMedianRunHadLeft() {
        assertThat(durations(8, 90, 100, 500).remaining(submission, uploading, START.plusSeconds(30)))
                .hasValue(Duration.ofSeconds(70 + 60));
        assertThat(durations(8, 90, 100, 500).remaining(submission, uploading, START.plusSeconds(200)))
                .hasValue(Duration.ofSeconds(60));
    }

    @Test
    void stuckBeginsAtThreeTimesTheSlowRunsAndTwoMinutes() {
        assertThat(durations(8, 100, 100, 100).stuck(submission, uploading, START.plusSeconds(420)))
                .isEmpty();
        assertThat(durations(8, 100, 100, 100).stuck(submission, uploading, START.plusSeconds(421)))
                .isPresent();
    }

    @Test
    void fewRunsOtherSizesAndReusedWeightsSayNothing() {
        assertThat(List.of(durations(8, 100, 100), durations(1, 100, 100, 100), durations(8, 1, 1, 1)))
                .allMatch(durations -> durations
                                .stuck(submission, uploading, START.plusSeconds(9999))
                                .isEmpty()
                        && durations
                                .remaining(submission, uploading, START.plusSeconds(9999))
                                .isEmpty());
    }
}
