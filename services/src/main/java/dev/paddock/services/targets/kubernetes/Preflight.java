package dev.paddock.services.targets.kubernetes;

import dev.paddock.model.deployment.Size;
import dev.paddock.model.engine.Outcome;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.sizing.Sizing;
import dev.paddock.model.submission.spec.Serving;
import dev.paddock.model.targets.TargetField;
import dev.paddock.model.weights.Weights;
import dev.paddock.services.targets.Servers;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Finds out before the upload whether a submission's job and server could ever start. */
record Preflight(ClusterConnection connection, ClusterWeights stored, ClusterServers servers) {
    /** @return warnings, about what may yet go well */
    List<String> check(Servers.Definition server) {
        try {
            return examine(server);
        } catch (StageException e) {
            if (e.outcome() instanceof Outcome.Waiting) {
                throw e;
            }
            // What it rested on may just have been mended.
            connection.recent().forget();
            return examine(server);
        }
    }

    private List<String> examine(Servers.Definition server) {
        Weights weights = server.weights();
        boolean uploaded = stored.complete(weights);
        long bytes = uploaded
                ? stored.bytes(weights)
                : server.footprint() == null
                        ? Size.leastBytes(weights.plan())
                        : server.footprint()
                                .after(weights.plan().quantization())
                                .weightBytes();
        Manifests parts = connection.manifests();
        var pods = new LinkedHashMap<String, PodTemplateSpec>();
        if (!uploaded) {
            pods.put("job", new JobManifest(parts).build(weights).getSpec().getTemplate());
        }
        Serving serving = server.spec().serving();
        var manifest = new ServerManifest(connection.manifestsFor(serving), server, bytes);
        PodTemplateSpec serverPod = manifest.pod(connection.usesKserve());
        pods.put("server", serverPod);

        var warnings = new ArrayList<String>();
        manifest.sizing().map(Sizing::warning).ifPresent(warnings::add);
        if (serving.gpuType() != null
                && !connection.settings().is(TargetField.GPU_TYPE, serving.gpuType())
                && connection.gpuMemoryOf(serving).isEmpty()) {
            warnings.add("No node says how much memory " + serving.gpuType() + " has, so it is sized for "
                    + connection.settings().text(TargetField.GPU_MEMORY_GB)
                    + " GB. Set serving.gpus if that is wrong.");
        }
        // Both throw if a name is someone else's. Starting the server looks again, so this only spares an upload that
        // would be in vain.
        if (!uploaded) {
            servers.observe(server.name());
            KServeNames.requireFree(connection, server.name());
        }
        List<String> unseen = KServeNames.unseen(connection);
        if (!unseen.isEmpty()) {
            warnings.add(
                    "You may not read " + String.join(", ", unseen)
                            + ", so KServe could take over one that has this server's name. Have installer/rbac.yaml applied again.");
        }
        BiConsumer<Concern, Function<Problem, Outcome.Unfinished>> raise = (concern, outcome) -> {
            if (concern.certain()) {
                throw new StageException(outcome.apply(concern.problem()));
            }
            warnings.add(concern.problem().toString());
        };
        connection
                .nodes()
                .map(nodes -> new NodeFit(manifest.parts().settings(), nodes))
                .ifPresent(fit -> {
                    fit.smallerGpu(serverPod.getSpec())
                            .ifPresent(memory -> raise.accept(
                                    fit.wrongGpuMemory(memory, needsMoreGpus(manifest, memory)), Outcome.Failed::new));
                    pods.forEach((role, pod) -> fit.of(pod.getSpec(), role)
                            .ifPresent(concern -> raise.accept(concern, Outcome.Failed::new)));
                });
        pods.forEach((role, pod) -> new Admission(connection)
                .of(pod, role)
                .ifPresent(concern -> raise.accept(concern, Outcome.Blocked::new)));
        connection.credential(TargetField.API_KEY_SECRET, ServerManifest.API_KEY);
        return warnings;
    }

    /** Only where the weights alone are too much, since the rest is an estimate. */
    private static boolean needsMoreGpus(ServerManifest server, int gpuMemoryGb) {
        return server.sizing()
                .filter(size -> size.weightBytes() > (long) size.gpus() * gpuMemoryGb * (1L << 30) * 9 / 10)
                .isPresent();
    }
}
