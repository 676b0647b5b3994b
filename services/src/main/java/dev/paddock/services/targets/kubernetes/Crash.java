package dev.paddock.services.targets.kubernetes;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.targets.TargetField;
import dev.paddock.model.text.Sentences;
import dev.paddock.model.text.Units;
import dev.paddock.services.targets.ServerErrors;
import dev.paddock.services.targets.kubernetes.client.Pods;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Why a container ended, where that is known well enough to stop waiting for it. */
record Crash(
        ClusterSettings settings,
        Pod pod,
        ContainerStatus container,
        BiFunction<Pod, ContainerStatus, String> lastWords) {

    private static final int MAX_QUOTE = 300;

    Optional<Outcome.Unfinished> outcome() {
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

    /** KServe's own downloader, which only the servers of earlier releases have. Ours has the same name. */
    private boolean injected() {
        return pod.getSpec().getInitContainers().stream()
                .anyMatch(spec -> spec.getName().equals(container.getName())
                        && spec.getName().equals(ServerManifest.KSERVE_INITIALIZER)
                        && !spec.getArgs().contains(ServerManifest.FETCH));
    }

    private Outcome.Unfinished outOfMemory() {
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
                injected()
                        ? "That limit is KServe's, for the whole cluster: raise it in the ClusterStorageContainer named default, and retry."
                        : "Raise "
                                + settings.describe(inJob() ? TargetField.JOB_MEMORY_MB : TargetField.SERVER_MEMORY_MB)
                                + ", and retry."));
    }

    private Optional<Outcome.Unfinished> recognised(String output) {
        return ServerErrors.recognise(output, settings).filter(_ -> !inJob()).map(Outcome.Failed::new);
    }

    private Outcome.Unfinished unexplained(ContainerStateTerminated end, boolean init) {
        String exit = "exit code " + end.getExitCode()
                + ("StartError".equals(end.getReason()) ? ": " + Sentences.of(end.getMessage(), MAX_QUOTE) : ".");
        String output = lastWords.apply(pod, container);
        exit += ServerErrors.firstError(output);
        String mend = (exit + output).toLowerCase(Locale.ROOT).contains("permission denied")
                ? "If its image must run as its own user, set " + settings.describe(TargetField.RUN_AS)
                        + " to image, and retry."
                : "Its last output should say why; mend that and retry.";
        if (inJob()) {
            return new Outcome.Failed(
                    new Problem("The job's container " + container.getName() + " failed with " + exit, mend));
        }
        return init
                ? new Outcome.Retry(new Problem(
                        "The container " + container.getName() + " could not fetch the weights, and ended with " + exit,
                        "Read its last output, and run `paddock doctor`, which checks the credentials Secret."))
                : new Outcome.Failed(new Problem(
                        "The server is in a crash loop: it has ended " + (container.getRestartCount() + 1)
                                + " times, last with " + exit,
                        mend));
    }
}
