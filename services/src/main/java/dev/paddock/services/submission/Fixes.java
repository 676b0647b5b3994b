package dev.paddock.services.submission;

import dev.paddock.model.fields.Documents;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.problem.Shortage;
import dev.paddock.model.sizing.Footprint;
import dev.paddock.model.sizing.Sizing;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.spec.GenerationParams;
import dev.paddock.model.submission.spec.Serving;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.submission.spec.SpecReader;
import dev.paddock.services.db.Store;
import dev.paddock.services.deployment.DeploymentTable;
import dev.paddock.services.sizing.Sizes;
import dev.paddock.services.targets.Targets;
import dev.paddock.services.weights.WeightsTable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The change to a spec that should get it past the lack of room that it failed on. */
record Fixes(Store store, Targets targets) {

    /** A part of a spec; empty if the failure is of another kind, or nothing would help. */
    Optional<Map<String, Object>> of(Submission failed) {
        Shortage shortage =
                Optional.ofNullable(failed.failure()).map(Problem::shortage).orElse(null);
        if (shortage == null || failed.imported() || !targets.reaches(failed.targetId())) {
            return Optional.empty();
        }
        Stream<Map<String, Object>> room = shortage.kind() == Shortage.Kind.GPU_MEMORY
                ? Stream.concat(moreGpus(failed), smallerWeights(failed))
                : Stream.empty();
        return Stream.concat(room, shorterContext(failed.spec(), shortage.tokens()).stream())
                .filter(change -> sizeWith(failed, change).map(Sizing::fits).orElse(true))
                .findFirst();
    }

    private Stream<Map<String, Object>> moreGpus(Submission failed) {
        return sizeWith(failed, Map.of()).stream()
                .flatMap(had -> IntStream.iterate(2 * had.gpus(), gpus -> gpus <= Serving.MAX_GPUS, gpus -> 2 * gpus)
                        .boxed())
                .map(gpus -> Documents.at("serving.gpus", gpus));
    }

    private Stream<Map<String, Object>> smallerWeights(Submission failed) {
        if (footprint(failed).filter(Footprint::quantized).isPresent()) {
            return Stream.empty();
        }
        List<String> offered = targets.of(failed.targetId()).runtimes().stream()
                .filter(offer -> offer.name().equals(Objects.requireNonNullElse(failed.runtime(), Spec.VLLM)))
                .flatMap(offer -> offer.quantizations().stream())
                .toList();
        return Spec.QUANTIZATIONS.stream()
                .dropWhile(one -> !one.equals(failed.spec().quantization()))
                .skip(1)
                .filter(offered::contains)
                .map(one -> Map.of("quantization", one));
    }

    /** @param limit null to try half */
    private static Optional<Map<String, Object>> shorterContext(Spec spec, @Nullable Integer limit) {
        GenerationParams params = spec.generationParams();
        int context = Objects.requireNonNullElse(limit, spec.capacity().contextTokens() / 2);
        var change = new LinkedHashMap<String, Object>();
        if (context < params.contextTokens()) {
            int output = context > params.maxOutputTokens() ? params.maxOutputTokens() : context / 2;
            change.put("generation_params", Map.of("max_input_tokens", context - output, "max_output_tokens", output));
        }
        if (spec.serving().maxModelLen() != null) {
            change.put("serving", Map.of("max_model_len", context));
        }
        return context < 2 || context >= spec.capacity().contextTokens() || change.isEmpty()
                ? Optional.empty()
                : Optional.of(change);
    }

    private Optional<Sizing> sizeWith(Submission failed, Map<String, Object> change) {
        return footprint(failed)
                .flatMap(model ->
                        new Sizes(targets).size(model, SpecReader.changed(failed.spec(), change), failed.target()));
    }

    /** One whose cache cannot be estimated goes by the bytes of its files. */
    private Optional<Footprint> footprint(Submission failed) {
        return store.read(tx -> new DeploymentTable(tx)
                .footprint(failed.deploymentName())
                .or(() -> new WeightsTable(tx)
                        .of(failed)
                        .map(weights -> new Footprint(weights.plan().sourceBytes(), 0, false, null))));
    }
}
