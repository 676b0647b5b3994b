package dev.paddock.services.targets.kubernetes;

import dev.paddock.model.deployment.Size;
import dev.paddock.model.engine.Outcome;
import dev.paddock.model.engine.Progress;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.text.Sentences;
import dev.paddock.model.weights.Weights;
import dev.paddock.services.targets.Jobs;
import dev.paddock.services.targets.kubernetes.client.ObjectKind;
import dev.paddock.services.targets.kubernetes.client.Pods;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobCondition;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Upload jobs as Kubernetes Jobs. */
final class ClusterJobs extends ClusterWorkloads implements Jobs {
    private static final int PROGRESS_LINES = 50;

    ClusterJobs(ClusterConnection connection) {
        super(connection, List.of(ObjectKind.JOB));
    }

    @Override
    String objectName(String name) {
        return name;
    }

    @Override
    public State observe(String name) {
        Snapshot snapshot = lookByName(name);
        return stateOf(snapshot, () -> progress(snapshot));
    }

    @Override
    public State lastSeen(String name) {
        Snapshot snapshot = cached(name);
        State state = stateOf(
                snapshot,
                () -> connection.logReads().take("progress of " + name, 1) ? progress(snapshot) : Optional.empty());
        return state instanceof Absent || state instanceof Ended ? observe(name) : state;
    }

    @Override
    public int gpus(Weights weights) {
        return Size.ofJob(weights.plan(), connection.settings()).gpus();
    }

    @Override
    public void start(Weights weights) {
        create(weights.jobName(), List.of(new JobManifest(connection.manifests()).build(weights)));
    }

    private State stateOf(Snapshot snapshot, Supplier<Optional<Progress>> progress) {
        snapshot.requireNoClash();
        if (!(snapshot.main().orElse(null) instanceof Job job)) {
            // Remains count as an ended job, which is cleared away before the next one starts.
            return snapshot.isEmpty() ? new Absent() : new Ended(Outcome.DONE);
        }
        if (condition(job, "Complete").isPresent()) {
            return new Ended(Outcome.DONE);
        }
        Diagnosis diagnosis = diagnosis(snapshot);
        Optional<JobCondition> failed = condition(job, "Failed");
        if (failed.isPresent()) {
            return new Ended(snapshot.pods().reversed().stream()
                    .limit(1)
                    .flatMap(pod -> diagnosis.of(pod).stream())
                    .findFirst()
                    .orElseGet(() -> new Outcome.Retry(new Problem(
                            "The job failed: " + Sentences.of(failed.get().getMessage(), 300),
                            "Read its last output, then retry."))));
        }
        // A pod that has failed is the Job's to replace or give up on, so only one that cannot start is judged here.
        return diagnosis
                .beforeAnyRun()
                .<State>map(unfinished -> unfinished.passes() ? new Stuck(unfinished) : new Ended(unfinished))
                .orElseGet(() -> new Running(progress.get().orElse(null)));
    }

    private Optional<Progress> progress(Snapshot snapshot) {
        return snapshot.pods().reversed().stream()
                .limit(1)
                .flatMap(pod -> Pods.containers(pod).stream()
                        .filter(Pods::running)
                        .map(container -> logs.tail(pod, container, false, PROGRESS_LINES)))
                .findFirst()
                .flatMap(WorkerReport::latestProgress);
    }

    /** Found by type, because interim conditions come first in the list. */
    private static Optional<JobCondition> condition(Job job, String type) {
        return Stream.ofNullable(job.getStatus())
                .flatMap(status -> status.getConditions().stream())
                .filter(condition -> type.equals(condition.getType()) && "True".equals(condition.getStatus()))
                .findFirst();
    }
}
