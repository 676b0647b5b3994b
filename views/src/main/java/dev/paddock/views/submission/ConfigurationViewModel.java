package dev.paddock.views.submission;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.submission.Descriptions;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.text.Escapes;
import dev.paddock.services.io.Json;
import dev.paddock.views.context.ViewContext;
import java.util.List;
import java.util.Map;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** A submission's spec and what the checks made of it, as titled lists of names and values. */
final class ConfigurationViewModel {
    record Section(String title, List<Map.Entry<String, String>> values) {}

    private final ViewContext context;
    private final ObservableValue<@Nullable Submission> submission;

    ConfigurationViewModel(ViewContext context, ObservableValue<@Nullable SubmissionState> state) {
        this.context = context;
        this.submission = state.map(SubmissionState::submission);
    }

    ObservableValue<List<Section>> sections() {
        return submission
                .map(shown -> List.of(
                        section("Model", Descriptions.model(shown, context.zone())),
                        section("Generation", Descriptions.section(shown, "generation_params")),
                        section("Formatter", Descriptions.section(shown, "formatter"))))
                .orElse(List.of());
    }

    /** JSON that {@code paddock submit --spec} takes. */
    String specJson() {
        return Json.pretty(requireNonNull(submission.getValue()).spec().toDocument());
    }

    private static Section section(String title, Map<String, ?> values) {
        return new Section(
                title,
                values.entrySet().stream()
                        .map(entry -> Map.entry(entry.getKey(), Escapes.show(entry.getValue())))
                        .toList());
    }
}
