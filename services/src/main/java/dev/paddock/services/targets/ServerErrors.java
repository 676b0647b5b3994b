package dev.paddock.services.targets;

import dev.paddock.model.problem.Problem;
import dev.paddock.model.problem.Shortage;
import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.targets.TargetField;
import dev.paddock.model.text.Sentences;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds in a server's output why it ended. vLLM prints its reason first, and then two long stack traces. */
public final class ServerErrors {
    /** How much of the output's end to give. */
    public static final int LINES_READ = 400;

    private static final int MAX_QUOTE = 300;

    private static final Pattern REJECTED_FLAG = Pattern.compile(
            "(?:unrecognized arguments: |error: invalid argument: |error: argument |error while handling argument )(.+)");
    private static final Pattern CONTEXT_TOO_LARGE = Pattern.compile(
            "(?:The model's max seq len|To serve at least one request with|User-specified max_model_len|No available memory for the cache blocks).*");

    private static final Pattern LONGEST_CONTEXT = Pattern.compile(
            "(?:estimated maximum model length is |derived max_model_len \\(\\w+=|can be stored in KV cache \\()(\\d{1,9})");
    private static final Pattern GPU_MEMORY =
            Pattern.compile("(?:CUDA|HIP) out of memory|cudaMalloc failed: out of memory");
    private static final Pattern MEMORY_TAKEN =
            Pattern.compile("(?:Free|Available) memory on .* is less than desired .*?memory utilization \\([^)]*\\)");
    private static final Pattern UNKNOWN_MODEL = Pattern.compile(
            "Model architectures .* are not supported for now|The checkpoint you are trying to load .* does not recognize this architecture|unknown model architecture: .*");
    private static final Pattern REMOTE_CODE =
            Pattern.compile("contains custom code which must be executed|argument `trust_remote_code=True`");
    private static final Pattern ERROR = Pattern.compile("(?m)(?:^|\\s)((?:\\w+\\.){0,9}\\w*(?:Error|Exception): .+)");

    private ServerErrors() {}

    /**
     * A cause that another start would meet again.
     *
     * @param cluster null on this computer
     */
    public static Optional<Problem> recognise(String output, @Nullable ClusterSettings cluster) {
        Optional<ClusterSettings> on = Optional.ofNullable(cluster);
        String gpuMemory =
                on.map(settings -> settings.describe(TargetField.GPU_MEMORY_GB)).orElse("");
        String newer = on.map(settings -> "Give the target " + settings.name() + " a newer server image")
                .orElse("Install a newer server");
        return quote(REJECTED_FLAG, 1, output)
                .map(flag -> new Problem(
                        "The server rejected a flag: " + flag,
                        on.map(settings -> "Remove it from the server arguments of target " + settings.name()
                                                + ", or use an image that has it")
                                        .orElse("Install a version that has it")
                                + ", and retry. If it is among the spec's serving.server_args, resubmit without it."))
                .or(() -> quote(CONTEXT_TOO_LARGE, 0, output)
                        .map(why -> new Problem(
                                        "The context is too large for the server: " + why,
                                        "Resubmit with a lower max_input_tokens or a smaller quantization"
                                                + (cluster == null ? "." : ", or with more serving.gpus."))
                                .with(
                                        why.startsWith("No available")
                                                ? Shortage.GPU_MEMORY
                                                : Shortage.context(longestContext(output)))))
                .or(() -> quote(GPU_MEMORY, 0, output)
                        .map(_ -> new Problem(
                                        "The server ran out of GPU memory.",
                                        (cluster == null
                                                        ? "Free the GPU"
                                                        : "Check that " + gpuMemory + " matches the GPUs")
                                                + ", or resubmit with a smaller quantization"
                                                + (cluster == null ? "." : " or more serving.gpus."))
                                .with(Shortage.GPU_MEMORY)))
                .or(() -> quote(MEMORY_TAKEN, 0, output)
                        .map(why -> new Problem(
                                "Too much of the memory that vLLM claims is in use: " + why,
                                on.map(settings -> "Add a lower --gpu-memory-utilization to "
                                                        + settings.describe(TargetField.SERVER_ARGS))
                                                .orElse("Deactivate another model or end what else holds that memory")
                                        + ", and retry.")))
                .or(() -> quote(UNKNOWN_MODEL, 0, output)
                        .map(why -> new Problem(
                                "The server does not know this architecture: " + why,
                                newer + " and retry, or submit another model.")))
                .or(() -> quote(REMOTE_CODE, 0, output)
                        .map(_ -> new Problem(
                                "The model needs remote code from its repository, which Paddock never runs.",
                                newer + " that has it built in and retry, or submit another model.")));
    }

    /** The first error that it names, as a sentence to follow one of ours; empty text if there is none. */
    public static String firstError(String output) {
        return quote(ERROR, 1, output)
                .map(error -> " Its first error was " + error)
                .orElse("");
    }

    private static @Nullable Integer longestContext(String output) {
        return LONGEST_CONTEXT
                .matcher(output)
                .results()
                .findFirst()
                .map(found -> Integer.valueOf(found.group(1)))
                .orElse(null);
    }

    private static Optional<String> quote(Pattern pattern, int group, String output) {
        return pattern.matcher(output).results().findFirst().map(found -> Sentences.of(found.group(group), MAX_QUOTE));
    }
}
