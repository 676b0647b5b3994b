package dev.paddock.services.evaluation;

import dev.paddock.model.evaluation.Evaluator;
import dev.paddock.model.evaluation.Protocol;
import dev.paddock.model.evaluation.Role;
import dev.paddock.services.db.JsonColumn;
import org.jspecify.annotations.Nullable;

/** The JSON in which the store keeps an {@link Evaluator}. Its keys are released, and never change. */
record StoredEvaluator(
        Role role,
        Protocol protocol,
        @Nullable String url,
        @Nullable String model,
        @Nullable String submission,
        @Nullable String task,
        @Nullable String formatter,
        @Nullable String safeLabel,
        @Nullable Double threshold,
        @Nullable Integer replies,
        @Nullable Integer battles,
        @Nullable Integer threads,
        @Nullable Integer maxChars,
        @Nullable Integer timeoutS,
        @Nullable String caFile) {
    static final JsonColumn<Evaluator> COLUMN =
            new JsonColumn<>("settings", StoredEvaluator.class, StoredEvaluator::of, StoredEvaluator::value);

    static StoredEvaluator of(Evaluator value) {
        return new StoredEvaluator(
                value.role(),
                value.protocol(),
                value.url(),
                value.model(),
                value.submission(),
                value.task(),
                value.formatter(),
                value.safeLabel(),
                value.threshold(),
                value.replies(),
                value.battles(),
                value.threads(),
                value.maxChars(),
                value.timeoutS(),
                value.caFile());
    }

    Evaluator value() {
        return new Evaluator(
                role,
                protocol,
                url,
                model,
                submission,
                task,
                formatter,
                safeLabel,
                threshold,
                replies,
                battles,
                threads,
                maxChars,
                timeoutS,
                caFile);
    }
}
