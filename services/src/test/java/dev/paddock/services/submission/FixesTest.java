package dev.paddock.services.submission;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.fields.Documents;
import dev.paddock.model.sizing.AttentionLayers;
import dev.paddock.model.sizing.Footprint;
import dev.paddock.model.subject.DeploymentName;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.ModelFacts;
import dev.paddock.model.submission.Status;
import dev.paddock.services.deployment.DeploymentTable;
import dev.paddock.services.targets.ServerErrors;
import dev.paddock.services.testing.FakeCluster;
import dev.paddock.services.testing.ServicesTest;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class FixesTest extends ServicesTest {
    private Optional<Map<String, Object>> fixAfter(String output, Map<String, ?> changes) {
        SubmissionId id = fixture.services
                .submitter()
                .submit(fixture.services
                        .submitter()
                        .draft(Documents.overlay(Map.of("model_repo", "acme/chat"), changes), FakeCluster.NAME));
        fixture.store.update(tx -> {
            new DeploymentTable(tx)
                    .setFootprint(
                            DeploymentName.createdFor(id),
                            new Footprint(16_000_000_000L, 0, false, new AttentionLayers(2, 2, 256, 32, 0, 0, 0, 0)));
            new SubmissionTable(tx).setFacts(id, new ModelFacts("Llama", 1, "abc", "embedded"));
            new SubmissionTable(tx)
                    .setStatus(
                            id,
                            Status.FAILED,
                            ServerErrors.recognise(output, null).orElseThrow(),
                            "engine",
                            "failed");
        });
        return fixture.services
                .resubmissions()
                .fix(fixture.state(id).submission())
                .map(Documents::flatten);
    }

    @Test
    void outOfMemoryOffersMoreGpusThenSmallerWeightsThenLessContext() {
        fixture.useCluster(Map.of());
        String output = "torch.OutOfMemoryError: CUDA out of memory.";

        assertThat(fixAfter(output, Map.of())).contains(Map.of("serving.gpus", 2));
        assertThat(fixAfter(output, Map.of("serving", Map.of("gpus", 2)))).contains(Map.of("quantization", "q4"));
        assertThat(fixAfter(output, Map.of("serving", Map.of("gpus", 2), "quantization", "q4"))
                        .orElseThrow())
                .containsEntry("generation_params.max_input_tokens", 480);
        assertThat(fixAfter("error: unrecognized arguments: --x", Map.of())).isEmpty();
    }

    @Test
    void aContextThatIsTooLongIsCutToWhatTheServerSaidWouldFit() {
        fixture.useCluster(Map.of());
        String output =
                "ValueError: To serve at least one request with the model's max seq len (9000), 2 GiB KV cache is needed. Based on the available memory, the estimated maximum model length is 4096.";

        assertThat(fixAfter(output, Map.of("generation_params", Map.of("max_input_tokens", 8936)))
                        .orElseThrow())
                .containsEntry("generation_params.max_input_tokens", 4032);
        assertThat(fixAfter(output, Map.of("serving", Map.of("max_model_len", 9000))))
                .contains(Map.of("serving.max_model_len", 4096));
    }
}
