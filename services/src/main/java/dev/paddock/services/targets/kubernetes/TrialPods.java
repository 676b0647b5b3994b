package dev.paddock.services.targets.kubernetes;

import static java.util.stream.Collectors.joining;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.targets.Check;
import dev.paddock.model.targets.TargetField;
import dev.paddock.model.text.Sentences;
import dev.paddock.model.text.Units;
import dev.paddock.services.runtime.ClusterRuntime;
import dev.paddock.services.runtime.Runtimes;
import dev.paddock.services.targets.Jobs;
import dev.paddock.services.targets.kubernetes.client.Pods;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.batch.v1.JobBuilder;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Gatherers;

/** Short Jobs with the images, placement, patch and users of real pods, which show what no dry run can. */
record TrialPods(ClusterConnection connection, ClusterJobs jobs) {
    /** Enough for a new node and for vLLM's image. */
    private static final Duration LIMIT = Duration.ofMinutes(20);

    List<Check> run() {
        String prefix = "paddock-trial-" + UUID.randomUUID().toString().substring(0, 8) + "-";
        var trials = new ArrayList<Supplier<Check>>();
        trials.add(() -> Doctor.attempt(
                "Trial job",
                title -> run(title, prefix + "job", new JobManifest(connection.manifests()).trial(prefix + "job"))));
        for (ClusterRuntime runtime : Runtimes.installedOn(connection.settings())) {
            String name = prefix + runtime.name();
            trials.add(() -> Doctor.attempt(
                    "Trial " + runtime.name(),
                    title -> runtime.trial(connection.settings())
                            .map(trial -> run(title, name, server(runtime, trial, name)))
                            .orElseGet(() -> Check.warning(
                                    title,
                                    runtime.name().toUpperCase(Locale.ROOT)
                                            + "'s images were not tried, since only a model can start them.",
                                    "Deploy a small one."))));
        }
        return trials.stream()
                .gather(Gatherers.mapConcurrent(trials.size(), Supplier::get))
                .toList();
    }

    /** A server's pod, in which each container only shows that it could do its work. */
    private PodTemplateSpec server(ClusterRuntime runtime, ClusterRuntime.Invocation trial, String name) {
        PodTemplateSpec pod =
                Doctor.sampleServer(connection.manifests(), runtime, name).pod(false);
        pod.getSpec().getInitContainers().getFirst().setArgs(List.of("try-fetch"));
        Container server = pod.getSpec().getContainers().getFirst();
        server.setStartupProbe(null);
        server.setReadinessProbe(null);
        server.setCommand(trial.command());
        server.setArgs(trial.arguments());
        // A sidecar would keep the Job from ending.
        pod.getMetadata().getLabels().put("sidecar.istio.io/inject", "false");
        return pod;
    }

    private Check run(String title, String name, PodTemplateSpec pod) {
        pod.getSpec().setRestartPolicy("Never");
        Instant deadline = connection.clock().instant().plus(LIMIT);
        try {
            // It ends and goes by itself if this process does not live to remove it.
            connection
                    .namespace()
                    .create(new JobBuilder()
                            .withMetadata(connection.manifests().metadata(name, name, Map.of()))
                            .withNewSpec()
                            .withBackoffLimit(0)
                            .withActiveDeadlineSeconds(LIMIT.plusMinutes(1).toSeconds())
                            .withTtlSecondsAfterFinished(120)
                            .withTemplate(pod)
                            .endSpec()
                            .build());
            for (;
                    connection.clock().instant().isBefore(deadline);
                    connection.cache().awaitChange(name)) {
                switch (jobs.observe(name)) {
                    case Jobs.Ended(Outcome.Unfinished why) -> {
                        return failure(title, why.problem());
                    }
                    case Jobs.Stuck(Outcome.Blocked why) -> {
                        return failure(title, why.problem());
                    }
                    case Jobs.Ended _ -> {
                        return Check.ok(
                                title,
                                pod.getSpec().getContainers().getFirst().getImage() + " runs. " + lastLines(name));
                    }
                    default -> {}
                }
            }
            return Check.failed(
                    title,
                    "The trial pod did not finish within " + Units.duration(LIMIT) + ".",
                    "Try again, and meanwhile read `kubectl -n "
                            + connection.namespace().name() + " describe pods`.");
        } finally {
            remove(name);
        }
    }

    private Check failure(String title, Problem problem) {
        if (problem.cause().contains("Insufficient " + connection.settings().text(TargetField.GPU_RESOURCE))) {
            return Check.warning(
                    title, "Every matching GPU is in use, so no server was tried.", "Try again when one is free.");
        }
        return Check.failed(
                title,
                problem.cause(),
                problem.cause().contains(ClusterRuntime.NO_GPU)
                        ? "Check the node's driver. On k3s, add runtimeClassName: nvidia to "
                                + connection.settings().describe(TargetField.POD_PATCH) + "."
                        : problem.nextStep());
    }

    /** Each container's, which says what it found. */
    private String lastLines(String name) {
        return jobs.look(name).pods().stream()
                .flatMap(pod -> Pods.containers(pod).stream()
                        .flatMap(container -> jobs.logs.tail(pod, container, false, 1).stream()))
                .map(line -> Sentences.of(line, 300))
                .collect(joining(" "));
    }

    /** Also after a cancel, since the pod may hold a GPU. */
    private void remove(String name) {
        boolean cancelled = Thread.interrupted();
        try {
            jobs.remove(name);
        } finally {
            if (cancelled) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
