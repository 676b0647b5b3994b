package dev.paddock.model.submission.spec;

import dev.paddock.model.prompt.FormatPreset;
import dev.paddock.model.prompt.PromptFormat;
import dev.paddock.model.subject.DeploymentName;
import dev.paddock.model.subject.SubmissionId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Everything a user chooses about a submission. {@link SpecReader} holds the rules; this record checks nothing, so
 * that a stored spec opens whatever the rules have become.
 *
 * @param modelRepo a Hub repository, or the absolute path of a folder
 * @param revision a branch, tag or commit; null for {@code main}
 * @param modelFile the GGUF file to serve, where the source holds several
 * @param runtime null to let the target choose
 * @param trustQuantized whether a quantized repository may be reused without proof of the commit it was made from
 */
public record Spec(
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
        GenerationParams generationParams,
        PromptFormat formatter,
        Serving serving) {

    public static final String UNQUANTIZED = "none";

    /** The largest weights first. */
    public static final List<String> QUANTIZATIONS = List.of(UNQUANTIZED, "fp8", "w4a16", "q4");

    /** Those that the worker makes for vLLM. */
    public static final List<String> GPU_QUANTIZATIONS = List.of(UNQUANTIZED, "fp8", "w4a16");

    public static final String VLLM = "vllm";
    public static final String MKML = "mkml";

    /** The {@code reward_model} that passes over the workspace's own. */
    public static final String LOG_PROBABILITY = "logprob";

    public static final List<String> REWARD_MODELS = List.of("default", LOG_PROBABILITY);
    /** Every default, and no model yet. */
    public static final Spec BLANK = new Spec(
            "",
            null,
            null,
            null,
            null,
            VLLM,
            null,
            UNQUANTIZED,
            false,
            REWARD_MODELS.getFirst(),
            GenerationParams.DEFAULTS,
            FormatPreset.PLAIN.format(),
            Serving.DEFAULTS);

    public static boolean isFolder(String modelRepo) {
        return modelRepo.startsWith("/");
    }

    public boolean fromFolder() {
        return isFolder(modelRepo);
    }

    /** What ids and groups are made from: the repository, or a folder's own name. */
    public String sourceName() {
        return fromFolder() ? modelRepo.replaceFirst("/+$", "").replaceFirst(".*/", "") : modelRepo;
    }

    public boolean onMkml() {
        return platform.equals(MKML);
    }

    /** False where it has nothing to choose between, or chooses by log-probability. */
    public boolean usesRewardModel() {
        return !rewardModel.equals(LOG_PROBABILITY)
                && generationParams.bestOf() > 1
                && generationParams.temperature() > 0;
    }

    /** What a server of its own would be started with. */
    public Capacity capacity() {
        return new Capacity(
                Objects.requireNonNullElse(serving.maxModelLen(), generationParams.contextTokens()),
                generationParams.bestOf());
    }

    /** The stem of its ids. A folder's name may begin with anything, but an id that began with a dash would read as an option. */
    public String stem() {
        String name = fromFolder() ? sourceName().replaceFirst("^[^A-Za-z0-9]+", "") : modelRepo;
        return SubmissionId.stemOf(name.isEmpty() ? "model" : name);
    }

    /** The name of the job that would prepare its weights for that deployment. */
    public String jobName(DeploymentName deployment) {
        return deployment + (onMkml() ? "-mkmlizer" : "-uploader");
    }

    /** The spec as a user would write it; {@link SpecReader} reads it back the same. */
    public Map<String, Object> toDocument() {
        var document = new LinkedHashMap<String, Object>();
        BiConsumer<String, @Nullable String> put = (key, value) -> {
            if (value != null) {
                document.put(key, value);
            }
        };
        put.accept("model_repo", modelRepo);
        put.accept("revision", revision);
        put.accept("model_file", modelFile);
        put.accept("model_name", modelName);
        put.accept("developer_uid", developerUid);
        put.accept("platform", platform);
        put.accept("runtime", runtime);
        put.accept("quantization", quantization);
        if (trustQuantized) {
            document.put("trust_quantized", true);
        }
        put.accept("reward_model", rewardModel);
        document.put("generation_params", generationParams.toDocument());
        document.put("formatter", formatter.toDocument());
        if (!serving.equals(Serving.DEFAULTS)) {
            document.put("serving", serving.toDocument());
        }
        return document;
    }
}
