package dev.paddock.services.submission;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.prompt.PromptFormat;
import dev.paddock.model.submission.spec.GenerationParams;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.services.db.JsonColumn;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The JSON in which the store keeps a {@link Spec}. Its keys are released, and never change. */
record StoredSpec(
        String modelRepo,
        @Nullable String revision,
        @Nullable String modelFile,
        @Nullable String modelName,
        @Nullable String developerUid,
        String platform,
        @Nullable String runtime,
        String quantization,
        boolean trustQuantized,
        String rewardModel,
        StoredGenerationParams generationParams,
        StoredPromptFormat formatter) {
    static final JsonColumn<Spec> COLUMN =
            new JsonColumn<>("spec", StoredSpec.class, StoredSpec::of, StoredSpec::value);

    static StoredSpec of(Spec value) {
        return new StoredSpec(
                value.modelRepo(),
                value.revision(),
                value.modelFile(),
                value.modelName(),
                value.developerUid(),
                value.platform(),
                value.runtime(),
                value.quantization(),
                value.trustQuantized(),
                value.rewardModel(),
                StoredGenerationParams.of(value.generationParams()),
                StoredPromptFormat.of(value.formatter()));
    }

    Spec value() {
        return new Spec(
                modelRepo,
                revision,
                modelFile,
                modelName,
                developerUid,
                platform,
                runtime,
                quantization,
                trustQuantized,
                rewardModel,
                generationParams.value(),
                formatter.value());
    }

    record StoredGenerationParams(
            double temperature,
            double topP,
            double minP,
            int topK,
            double presencePenalty,
            double frequencyPenalty,
            @Nullable Double repetitionPenalty,
            List<String> stoppingWords,
            int maxInputTokens,
            int maxOutputTokens,
            int bestOf) {
        static StoredGenerationParams of(GenerationParams value) {
            return new StoredGenerationParams(
                    value.temperature(),
                    value.topP(),
                    value.minP(),
                    value.topK(),
                    value.presencePenalty(),
                    value.frequencyPenalty(),
                    value.repetitionPenalty(),
                    value.stoppingWords(),
                    value.maxInputTokens(),
                    value.maxOutputTokens(),
                    value.bestOf());
        }

        GenerationParams value() {
            return new GenerationParams(
                    temperature,
                    topP,
                    minP,
                    topK,
                    presencePenalty,
                    frequencyPenalty,
                    requireNonNullElse(repetitionPenalty, 1.0),
                    stoppingWords,
                    maxInputTokens,
                    maxOutputTokens,
                    bestOf);
        }
    }

    record StoredPromptFormat(
            String memoryTemplate,
            String promptTemplate,
            String botTemplate,
            String userTemplate,
            String responseTemplate,
            boolean truncateByMessage) {
        static StoredPromptFormat of(PromptFormat value) {
            return new StoredPromptFormat(
                    value.memoryTemplate(),
                    value.promptTemplate(),
                    value.botTemplate(),
                    value.userTemplate(),
                    value.responseTemplate(),
                    value.truncateByMessage());
        }

        PromptFormat value() {
            return new PromptFormat(
                    memoryTemplate, promptTemplate, botTemplate, userTemplate, responseTemplate, truncateByMessage);
        }
    }
}
