package dev.paddock.services.targets.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.paddock.model.deployment.Size;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.targets.TargetField;
import dev.paddock.model.text.Units;
import dev.paddock.model.weights.Weights;
import dev.paddock.model.weights.WeightsPlan;
import dev.paddock.services.io.Json;
import dev.paddock.services.io.Secrets;
import dev.paddock.services.runtime.Runtimes;
import dev.paddock.services.source.Hub;
import dev.paddock.services.targets.kubernetes.client.PodPatch;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodSpecBuilder;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobBuilder;
import java.util.LinkedHashMap;
import java.util.Map;

/** The Job that prepares one set of weights. */
record JobManifest(Manifests parts) {

    /** Linux refuses a variable of more than 128 KiB. */
    private static final int MAX_ORDER_BYTES = 120_000;

    private static final String VOLUME = "scratch";
    private static final String SCRATCH = "/scratch";
    private static final int KILLED = 137;

    Job build(Weights weights) {
        Size size = Size.ofJob(weights.plan(), parts.settings());
        PodSpecBuilder pod = parts.pod(size).withRestartPolicy("Never").withVolumes(parts.scratch(VOLUME, size));
        if (weights.plan().forMkml()) {
            Size streaming = Size.ofJob(weights.plan().with(Spec.UNQUANTIZED, Map.of()), parts.settings());
            // Init containers run in turn, so the converter needs neither a shell nor any credential.
            pod.withInitContainers(worker("download", streaming, weights), converter(size, weights.plan()))
                    .withContainers(worker("store", streaming, weights));
        } else {
            pod.withContainers(worker("upload", size, weights));
        }
        // No deadline, which would count the wait for a GPU, and no expiry, which would take the logs.
        return new JobBuilder()
                .withMetadata(
                        parts.metadata(weights.jobName(), weights.jobName(), Map.of(Ownership.WEIGHTS, weights.id())))
                .withNewSpec()
                .withBackoffLimit(2)
                .withNewPodFailurePolicy()
                .addNewRule()
                .withAction("Ignore")
                .addNewOnPodCondition("True", "DisruptionTarget")
                .endRule()
                .addNewRule()
                .withAction("FailJob")
                .withNewOnExitCodes()
                .withOperator("In")
                .withValues(WorkerReport.PERMANENT, KILLED)
                .endOnExitCodes()
                .endRule()
                .endPodFailurePolicy()
                .withTemplate(parts.template(weights.jobName(), pod.build(), PodPatch.Scope.JOBS))
                .endSpec()
                .build();
    }

    static void requireOrderFits(WeightsPlan plan) {
        if (Json.write(plan.files()).getBytes(UTF_8).length > MAX_ORDER_BYTES) {
            throw StageException.failed(
                    "The model has " + Units.count(plan.files().size(), "file")
                            + ", whose list is more than the limit of " + Units.bytes(MAX_ORDER_BYTES) + " for a job.",
                    "Save it in fewer, larger shards, and resubmit.");
        }
    }

    private Container worker(String command, Size size, Weights weights) {
        ClusterSettings settings = parts.settings();
        WeightsPlan plan = weights.plan();
        var order = new LinkedHashMap<String, Object>();
        order.put("source", plan.source());
        order.put("revision", plan.revision());
        order.put("quantization", plan.quantization());
        order.put(WeightsPlan.REUSE_ANY_COMMIT, plan.options().containsKey(WeightsPlan.REUSE_ANY_COMMIT));
        settings.optional(TargetField.HUB_ORGANISATION)
                .ifPresent(organisation -> order.put("hub_organisation", organisation));
        // These are part of the weights' id, so they stay as they were when the plan was made.
        var planned = new ClusterSettings(settings.name(), plan.options());
        order.put("w4a16_iterations", planned.number(TargetField.W4A16_ITERATIONS));
        order.put("w4a16_dataset", planned.text(TargetField.W4A16_DATASET));
        order.put("needs_gpu", size.gpus() > 0);
        order.put("files", plan.files());
        return withHubAndScratch(parts.worker(command, command, size, weights.id(), order));
    }

    /** A pod that tries what an upload will need. It is large enough to take its scratch from the storage class. */
    PodTemplateSpec trial(String name) {
        var size = new Size(0, 1, 1000, 2000);
        PodSpec pod = parts.pod(size)
                .withVolumes(parts.scratch(VOLUME, size))
                .withContainers(withHubAndScratch(parts.worker("upload", "try-upload", size, name, Map.of())))
                .build();
        return parts.template(name, pod, PodPatch.Scope.JOBS);
    }

    private Container withHubAndScratch(ContainerBuilder worker) {
        ClusterSettings settings = parts.settings();
        worker.addToEnv(
                        Manifests.variable("PADDOCK_SCRATCH", SCRATCH),
                        Manifests.variable(Hub.ENDPOINT, settings.text(TargetField.HUB_ENDPOINT)))
                .withVolumeMounts(Manifests.mount(VOLUME, SCRATCH));
        settings.optional(TargetField.HUB_SECRET)
                .ifPresent(secret -> worker.addToEnv(Manifests.fromSecret(secret, Secrets.HUB_TOKEN, false)));
        return worker.build();
    }

    private Container converter(Size size, WeightsPlan plan) {
        return parts.security()
                .apply(
                        parts.container("convert", parts.settings().text(TargetField.MKML_CONVERTER_IMAGE), size),
                        Runtimes.MKML)
                .addToEnv(
                        Manifests.variable("MODEL_DIR", SCRATCH + "/model"),
                        Manifests.variable("OUTPUT_DIR", SCRATCH + "/output"),
                        Manifests.variable("QUANTIZATION_PROFILE", plan.quantization()))
                .withVolumeMounts(Manifests.mount(VOLUME, SCRATCH))
                .build();
    }
}
