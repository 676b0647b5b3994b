package dev.paddock.services.runtime;

import dev.paddock.model.problem.Problem;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.targets.TargetField;
import dev.paddock.model.weights.WeightsPlan;
import dev.paddock.services.source.ModelDescription;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The user's own pair of MKML images: one converts a model, and the other serves it. */
final class Mkml implements ClusterRuntime {
    private static final int STRESS_REQUESTS = 5;

    @Override
    public String name() {
        return Spec.MKML;
    }

    @Override
    public Optional<Problem> objection(Spec spec, ModelDescription model) {
        return model.has("tokenizer.json")
                ? model.whyNoText()
                : Optional.of(new Problem(
                        "The model has no tokenizer.json, without which prompts cannot be fitted for MKML.",
                        "Add it to the repository, and resubmit."));
    }

    @Override
    public CompletionProtocol protocol() {
        return CompletionProtocol.KSERVE_V1;
    }

    @Override
    public RuntimeOffer offer(ClusterSettings settings) {
        return RuntimeOffer.onCluster(
                name(),
                ModelDescription.Format.SAFETENSORS,
                List.of(),
                settings,
                TargetField.MKML_CONVERTER_IMAGE,
                image());
    }

    @Override
    public TargetField image() {
        return TargetField.MKML_SERVER_IMAGE;
    }

    @Override
    public Invocation serve(ServerOptions server, int gpus, ClusterSettings settings) {
        return new Invocation(
                List.of(),
                server.serving().serverArgs(),
                Map.of(
                        "MODEL_NAME",
                        server.name(),
                        "MODEL_DIR",
                        server.folder(),
                        "MAX_CONTEXT_TOKENS",
                        String.valueOf(server.capacity().contextTokens())));
    }

    @Override
    public Optional<Invocation> trial(ClusterSettings settings) {
        return Optional.empty();
    }

    @Override
    public boolean hasUnknownImage() {
        return true;
    }

    @Override
    public int stressRequests() {
        return STRESS_REQUESTS;
    }

    @Override
    public WeightsPlan prepare(WeightsPlan plan, Spec spec, boolean quantizedAlready, ClusterSettings settings) {
        return plan.with(
                plan.quantization(), Map.of(WeightsPlan.CONVERTER, settings.text(TargetField.MKML_CONVERTER_IMAGE)));
    }
}
