package dev.paddock.views.submission.submit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.prompt.FormatPreset;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.ModelFacts;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.Submission;
import dev.paddock.services.source.Hub;
import dev.paddock.services.submission.SubmissionTable;
import dev.paddock.services.testing.FakeCluster;
import dev.paddock.services.testing.FakeHub;
import dev.paddock.services.testing.TinyModel;
import dev.paddock.views.testing.ViewModelTest;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SubmitViewModelTest extends ViewModelTest {
    private final List<Optional<SubmissionId>> closed = new ArrayList<>();

    private SubmitViewModel form(Submission previous) {
        var form = new SubmitViewModel(
                window.context,
                fixture.services.submitter(),
                fixture.services.resubmissions(),
                fixture.services.sizes(),
                previous,
                List.of("local"),
                "local",
                closed::add);
        window.settle();
        return form;
    }

    @Test
    void showsEachMistakeAtItsFieldAndSubmitsNothing() {
        SubmitViewModel form = form(null);
        assertThat(form.error("model_repo").getValue()).isEmpty();

        form.field("generation_params.top_p").set("1,5");
        form.field("formatter.bot_template").set("{bot}");
        form.submit();
        window.settle();

        assertThat(form.error("model_repo").getValue()).startsWith("is required");
        assertThat(form.error("generation_params.top_p").getValue()).contains("above 0, up to 1");
        assertThat(form.error("formatter.bot_template").getValue()).contains("unknown placeholder {bot}");
        assertThat(closed).isEmpty();
        assertThat(form.submitting().get()).isFalse();
    }

    @Test
    void previewsThePromptAsTheTemplatesChange() {
        SubmitViewModel form = form(null);

        form.usePreset(FormatPreset.CHATML);
        assertThat(form.preset().getValue()).isEqualTo(FormatPreset.CHATML);
        form.field("formatter.response_template").set("[{bot_name}]\\n");

        assertThat(form.preview().getValue()).startsWith("<|im_start|>system\n").endsWith("ships?<|im_end|>\n[Mara]\n");
        assertThat(form.preset().getValue()).isNull();
    }

    @Test
    void aDoubleClickSubmitsTheChosenFolderOnce() {
        SubmitViewModel form = form(null);
        window.picked = fixture.model;
        form.browse();
        window.settle();
        assertThat(form.outlook().getValue()).isEqualTo("Creates tiny_v1 on local.");

        form.submit();
        form.submit();
        window.settle();

        assertThat(closed).containsExactly(Optional.of(SubmissionId.parse("tiny_v1")));
    }

    @Test
    void aResubmissionStartsUnchangedAndThenShowsOnlyWhatChanged() {
        SubmissionId first = fixture.submit(Map.of(
                "generation_params", Map.of("stopping_words", List.of(" You:", "\\n", "##\n"), "min_p", 1e-5),
                "formatter", Map.of("memory_template", "", "user_template", "\t{message} ")));
        SubmitViewModel form = form(fixture.state(first).submission());
        assertThat(form.resubmission.changes().getValue()).isEqualTo("Nothing has changed.");

        form.field("generation_params.best_of").set("2");
        window.settle();
        assertThat(form.resubmission.changes().getValue()).isEqualTo("generation_params.best_of: 8 → 2");
        form.submit();
        window.settle();

        assertThat(fixture.services
                        .history()
                        .of(closed.getFirst().orElseThrow())
                        .getFirst()
                        .reason())
                .isEqualTo("resubmitted from tiny_v1 with generation_params.best_of: 8 → 2");
    }

    @Test
    void warnsOfASubmissionThatWillNotBeRanked() {
        SubmitViewModel form = form(fixture.state(fixture.submit()).submission());
        assertThat(form.warning().getValue()).isEmpty();

        form.field("generation_params.max_output_tokens").set("128");
        window.settle();

        assertThat(form.warning().getValue()).contains("max_output_tokens 64", "ineligible");
    }

    @Test
    void listsACommitThatHasMovedAndOffersTheOldOne() {
        fixture.useCluster(Map.of());
        SubmissionId first = fixture.submitToCluster(FakeHub.REPOSITORY);
        fixture.store.update(
                tx -> new SubmissionTable(tx).setFacts(first, new ModelFacts("Llama", 1, FakeHub.COMMIT, "vllm")));
        try (var hub = new FakeHub(fixture.model)) {
            hub.head = "ab".repeat(20);
            fixture.cluster.hub = new Hub(hub.environment());
            var form = new SubmitViewModel(
                    window.context,
                    fixture.services.submitter(),
                    fixture.services.resubmissions(),
                    fixture.services.sizes(),
                    fixture.state(first).submission(),
                    List.of(FakeCluster.NAME),
                    FakeCluster.NAME,
                    closed::add);
            window.settle();
            assertThat(form.resubmission.changes().getValue())
                    .isEqualTo("commit: " + FakeHub.COMMIT + " → " + hub.head);
            assertThat(form.resubmission.sameCommitOffer()).contains("Keep the commit of v1, c0ffeec");

            form.resubmission.sameCommit.set(true);
            form.submit();
            window.settle();
        }
        assertThat(fixture.state(closed.getFirst().orElseThrow())
                        .submission()
                        .spec()
                        .revision())
                .isEqualTo(FakeHub.COMMIT);
    }

    @Test
    void aFailureForContextOpensWithTheFixFilledInAndItsCauseInSight() {
        fixture.startEngine();
        SubmissionId failed = fixture.submit(Map.of("generation_params", Map.of("max_input_tokens", 1_000_000)));
        fixture.settle(failed);

        SubmitViewModel form = form(fixture.state(failed).submission());

        assertThat(form.resubmission.advice().getValue())
                .startsWith("v1 failed. The context is too long")
                .endsWith("The advised change is filled in.");
        assertThat(form.resubmission.changes().getValue())
                .isEqualTo("generation_params.max_input_tokens: 1000000 → " + (TinyModel.CONTEXT - 64));
    }

    @Test
    void offersToShareTheServerForAsLongAsTheChangesAllowIt() {
        fixture.startEngine();
        SubmissionId first = fixture.deploy();
        SubmitViewModel form = form(fixture.state(first).submission());
        form.resubmission.share.set(true);
        form.field("serving.max_model_len").set("1100");
        window.settle();
        assertThat(form.resubmission.obstacleToSharing().getValue())
                .isEqualTo("Changing serving.max_model_len takes another server.");

        form.field("serving.max_model_len").set("");
        form.field("generation_params.temperature").set("0.5");
        window.settle();
        form.submit();
        window.settle();

        assertThat(fixture.state(first).submission().sharesWith())
                .containsExactly(closed.getFirst().orElseThrow());
    }

    @Test
    void proposesTheModelsOwnTemplateAndSaysWhetherItFits() throws IOException {
        Files.writeString(
                fixture.model.resolve("chat_template.jinja"),
                "{% for m in messages %}[{{ m.role }}]{{ m.content }}{% endfor %}[assistant]");
        SubmitViewModel form = form(null);
        form.field("model_repo").set(fixture.model.toString());
        window.settle();

        assertThat(form.preset().getValue()).isEqualTo(FormatPreset.CHAT_TEMPLATE);
        assertThat(form.preview().getValue())
                .startsWith("[system]You are Mara.")
                .endsWith("ships?[assistant]");
        assertThat(form.inspection.fit().getValue())
                .contains("on 1 GPU of 80 GB leave a cache of", "With quantization fp8");

        form.usePreset(FormatPreset.PLAIN);
        window.settle();
        assertThat(form.warning().getValue()).contains("chat template of its own");

        form.usePreset(FormatPreset.CHAT_TEMPLATE);
        form.submit();
        window.settle();
        fixture.startEngine();
        assertThat(fixture.settle(closed.getFirst().orElseThrow())).isEqualTo(Status.DEPLOYED);
        assertThat(target.model.completions)
                .isNotEmpty()
                .allMatch(request -> request.path("prompt").asText().endsWith("[assistant]"));
    }
}
