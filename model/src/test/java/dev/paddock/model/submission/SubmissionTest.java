package dev.paddock.model.submission;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.submission.spec.SpecReader;
import dev.paddock.model.targets.TargetId;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SubmissionTest {
    private static Submission submission(Status status, int outputTokens) {
        Spec spec = SpecReader.read(
                Map.of(
                        "model_repo",
                        "acme/a-rather-long-model-name",
                        "generation_params",
                        Map.of("max_output_tokens", outputTokens)),
                (_, _) -> {});
        var facts = new ModelFacts("LlamaForCausalLM", 24_096_691_200L, "abc", "vllm");
        return new Submission(
                SubmissionId.parse("acme_v1"),
                TargetId.parse("local"),
                spec,
                status,
                false,
                Instant.parse("2026-03-02T05:00:00Z"),
                facts,
                null,
                null,
                null,
                null);
    }

    @Test
    void derivesThePlatformsFields() {
        Submission submission = submission(Status.DEPLOYED, 64);

        assertThat(submission.modelGroup()).isEqualTo("acme/a-rather-long-model");
        assertThat(submission.modelSize()).isEqualTo("24B");
        assertThat(submission.usPacificDate()).isEqualTo("2026-03-01");
    }

    @ParameterizedTest
    @CsvSource({
        "FAILED, 80, 0, model is not deployable",
        "INACTIVE, 80, 0, max_output_tokens!=64",
        "INACTIVE, 64, 4999, num_battles<5000",
        "TORNDOWN, 64, 5000,",
        "DEPLOYED, 64, 0,"
    })
    void givesTheFirstReasonForIneligibility(Status status, int outputTokens, int battles, String reason) {
        assertThat(submission(status, outputTokens).ineligibleReason(battles, RankingRule.DEFAULT))
                .isEqualTo(reason);
    }
}
