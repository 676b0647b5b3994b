package dev.paddock.services.submission;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.paddock.model.prompt.PromptFormat;
import dev.paddock.model.submission.spec.GenerationParams;
import dev.paddock.model.submission.spec.Serving;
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
        StoredPromptFormat formatter,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable StoredServing serving) {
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
                StoredPromptFormat.of(value.formatter()),
                value.serving().equals(Serving.DEFAULTS) ? null : StoredServing.of(value.serving()));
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
                formatter.value(),
                serving == null ? Serving.DEFAULTS : serving.value());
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
            boolean truncateByMessage,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean chatTemplate) {
        static StoredPromptFormat of(PromptFormat value) {
            return new StoredPromptFormat(
                    value.memoryTemplate(),
                    value.promptTemplate(),
                    value.botTemplate(),
                    value.userTemplate(),
                    value.responseTemplate(),
                    value.truncateByMessage(),
                    value.chatTemplate());
        }

        PromptFormat value() {
            return new PromptFormat(
                    memoryTemplate,
                    promptTemplate,
                    botTemplate,
                    userTemplate,
                    responseTemplate,
                    truncateByMessage,
                    chatTemplate);
        }
    }

    record StoredServing(
            @Nullable Integer gpus,
            @Nullable Integer replicas,
            @Nullable String gpuType,
            @Nullable String image,
            List<String> serverArgs,
            @Nullable Integer maxModelLen) {
        static StoredServing of(Serving value) {
            return new StoredServing(
                    value.gpus(),
                    value.replicas(),
                    value.gpuType(),
                    value.image(),
                    value.serverArgs(),
                    value.maxModelLen());
        }

        Serving value() {
            return new Serving(gpus, replicas, gpuType, image, serverArgs, maxModelLen);
        }
    }
}
