package dev.paddock.services.cluster;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.cluster.ClusterSettings;
import dev.paddock.model.cluster.TargetField;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.run.Outcome;
import dev.paddock.model.text.Sentences;
import dev.paddock.model.text.Units;
import dev.paddock.services.kubernetes.Pods;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Why a container ended, where that is known well enough to stop waiting for it. */
record Crash(
        ClusterSettings settings,
        Pod pod,
        ContainerStatus container,
        BiFunction<Pod, ContainerStatus, String> lastWords) {
    private static final String KSERVE_INITIALIZER = "storage-initializer";
    private static final int MAX_QUOTE = 300;
    private static final Pattern REJECTED_FLAG = Pattern.compile(
            "(?:unrecognized arguments: |error: invalid argument: |error: argument |error while handling argument )(.+)");
    private static final Pattern CONTEXT_TOO_LARGE = Pattern.compile(
            "(?:The model's max seq len|To serve at least one request with|User-specified max_model_len|No available memory for the cache blocks).*");
    private static final Pattern GPU_MEMORY =
            Pattern.compile("(?:CUDA|HIP) out of memory|cudaMalloc failed: out of memory");

    Optional<Outcome.Setback> setback() {
        boolean init = Pods.isInit(pod, container);
        // A server that exits is a crash whatever its code; an init container or a job is meant to.
        boolean mayEnd = init || inJob();
        if (Boolean.TRUE.equals(container.getReady()) && !mayEnd) {
            return Optional.empty();
        }
        return Pods.lastEnd(container)
                .filter(end -> !mayEnd || !Objects.equals(end.getExitCode(), 0))
                .flatMap(end -> "OOMKilled".equals(end.getReason())
                        ? Optional.of(outOfMemory())
                        : WorkerReport.failure(end)
                                .filter(failure -> failure instanceof Outcome.Failed || gaveUp())
                                .or(() -> recognised(end.getMessage() + "\n" + lastWords.apply(pod, container)))
                                .or(() -> gaveUp() ? Optional.of(unexplained(end, init)) : Optional.empty()));
    }

    private boolean inJob() {
        return "Never".equals(pod.getSpec().getRestartPolicy());
    }

    /** One crash may be chance, and the kubelet restarts at once, so it takes a second one. */
    private boolean gaveUp() {
        return !Pods.running(container) && (inJob() || requireNonNullElse(container.getRestartCount(), 0) > 0);
    }

    private Outcome.Setback outOfMemory() {
        String limit = Stream.concat(pod.getSpec().getInitContainers().stream(), pod.getSpec().getContainers().stream())
                .filter(spec -> spec.getName().equals(container.getName()) && spec.getResources() != null)
                .flatMap(spec ->
                        Stream.ofNullable(spec.getResources().getLimits().get("memory")))
                .map(memory -> " at its limit of "
                        + Units.bytes(memory.getNumericalAmount().longValue()))
                .findFirst()
                .orElse("");
        return new Outcome.Failed(new Problem(
                "The container " + container.getName() + " ran out of memory" + limit + ".",
                container.getName().equals(KSERVE_INITIALIZER)
                        ? "That limit is KServe's, for the whole cluster: raise it in the ClusterStorageContainer named default, and retry."
                        : "Raise "
                                + settings.describe(inJob() ? TargetField.JOB_MEMORY_MB : TargetField.SERVER_MEMORY_MB)
                                + ", and retry."));
    }

    private Optional<Outcome.Setback> recognised(String output) {
        Matcher flag = REJECTED_FLAG.matcher(output);
        Matcher context = CONTEXT_TOO_LARGE.matcher(output);
        Problem problem = null;
        if (!inJob() && flag.find()) {
            problem = new Problem(
                    "The server rejected a flag: " + Sentences.of(flag.group(1), MAX_QUOTE),
                    "Remove it from the server arguments of target " + settings.name()
                            + ", or use an image that has it, and retry.");
        } else if (context.find()) {
            problem = new Problem(
                    "The context is too large for the server: " + Sentences.of(context.group(), MAX_QUOTE),
                    "Resubmit with a lower max_input_tokens or a smaller quantization, or lower "
                            + settings.describe(TargetField.GPU_MEMORY_GB) + " so that it gets more GPUs.");
        } else if (GPU_MEMORY.matcher(output).find()) {
            problem = new Problem(
                    "The container " + container.getName() + " ran out of GPU memory.",
                    "Check that " + settings.describe(TargetField.GPU_MEMORY_GB)
                            + " matches the GPUs, or resubmit with a smaller quantization.");
        }
        return Optional.ofNullable(problem).map(Outcome.Failed::new);
    }

    private Outcome.Setback unexplained(ContainerStateTerminated end, boolean init) {
        String exit = "exit code " + end.getExitCode()
                + ("StartError".equals(end.getReason()) ? ": " + Sentences.of(end.getMessage(), MAX_QUOTE) : ".");
        if (inJob()) {
            return new Outcome.Failed(new Problem(
                    "The job's container " + container.getName() + " failed with " + exit,
                    "Read its last output, mend that and retry."));
        }
        return init
                ? new Outcome.Retry(new Problem(
                        "The container " + container.getName() + " could not fetch the weights, and ended with " + exit,
                        "Read its last output, and run `paddock doctor`, which checks the credentials Secret."))
                : new Outcome.Failed(new Problem(
                        "The server is in a crash loop: it has ended " + (container.getRestartCount() + 1)
                                + " times, last with " + exit,
                        "Its last output should say why; mend that and retry."));
    }
}
