package dev.paddock.model.submission;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.fields.Documents;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.text.Arguments;
import dev.paddock.model.text.Sentences;
import dev.paddock.model.text.Units;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A submission's facts for people, under the names that specs and JSON use. */
public final class Descriptions {
    private Descriptions() {}

    public static Map<String, String> model(Submission submission, ZoneId zone) {
        if (submission.reported() != null) {
            var fields = new LinkedHashMap<>(submission.reported().fields());
            fields.keySet()
                    .removeIf(key -> Set.of("generation_params", "formatter").contains(key)
                            && !submission.reported().dict(key).isEmpty());
            fields.remove("latencies");
            Stream.of(Reported.SCORE, Reported.SCORE_ERROR)
                    .filter(key -> submission.reported().value(key) == null)
                    .forEach(key -> fields.replace(key, "not scored"));
            return fields;
        }
        Spec spec = submission.spec();
        ModelFacts facts = submission.facts();
        var values = new LinkedHashMap<String, String>();
        BiConsumer<String, @Nullable String> put =
                (name, value) -> values.put(name, requireNonNullElse(value, Units.MISSING));
        put.accept("model_repo", spec.modelRepo());
        put.accept("revision", facts == null ? spec.revision() : facts.revision());
        if (spec.modelFile() != null) {
            put.accept("model_file", spec.modelFile());
        }
        put.accept("model_name", submission.modelName());
        put.accept("developer_uid", spec.developerUid());
        put.accept("architecture", facts == null ? null : facts.architecture() + ", " + submission.modelSize());
        put.accept("target", submission.target());
        put.accept("runtime", submission.runtime());
        put.accept("quantization", spec.quantization());
        if (submission.replicas() != 1) {
            put.accept("replicas", String.valueOf(submission.replicas()));
        }
        spec.serving()
                .toDocument()
                .forEach((key, value) -> put.accept(
                        "serving." + key,
                        value instanceof List ? Arguments.join(spec.serving().serverArgs()) : value.toString()));
        Optional.ofNullable(submission.deployment())
                .flatMap(deployment -> deployment.cache().describe())
                .ifPresent(cache -> put.accept("kv_cache", cache));
        if (!submission.sharesWith().isEmpty()) {
            put.accept("shares_with", Sentences.list(submission.sharesWith()));
        }
        if (!submission.serverLog().equals(submission.id())) {
            put.accept("deployment", submission.deploymentName().value());
        }
        put.accept("endpoint", submission.endpoint());
        put.accept("submitted", Units.timestamp(submission.createdAt(), zone));
        return values;
    }

    /** The spec's {@code generation_params} or {@code formatter}; of an imported page, only what it says. */
    public static Map<String, Object> section(Submission submission, String key) {
        return Documents.flatten(
                submission.reported() != null
                        ? submission.reported().dict(key)
                        : (Map<?, ?>)
                                requireNonNull(submission.spec().toDocument().get(key)));
    }
}
