package dev.paddock.services.targets.kubernetes;

import dev.paddock.model.engine.StageException;
import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.weights.Weights;
import dev.paddock.model.weights.WeightsPlan;
import dev.paddock.services.io.Json;
import dev.paddock.services.targets.WeightStore;
import dev.paddock.services.targets.kubernetes.s3.Bucket;
import java.io.IOException;
import java.util.Map;
import java.util.stream.Collectors;

/** Weights in S3, where a job leaves the files and then a manifest of their names and sizes. */
record ClusterWeights(ClusterSettings settings, Ownership ownership, Bucket bucket) implements WeightStore {
    static final String FILES = "files/";

    private static final String MANIFEST = "manifest.json";
    private static final int MAX_MANIFEST_BYTES = 10_000_000;

    /** S3 has room for anything, but a job's order has a limit. */
    @Override
    public void requireRoom(WeightsPlan plan) {
        JobManifest.requireOrderFits(plan);

        // A wrong address or key shows now, while the settings can still be changed freely.
        bucket.list(ownership.folder(plan.idOn(settings.name())));
    }

    /** KServe fetches whatever is there and calls it a success, so the listing must match the manifest exactly. */
    @Override
    public boolean complete(Weights weights) {
        String files = ownership.folder(weights.id()) + FILES;
        Map<String, Long> promised = manifest(weights);
        return !promised.isEmpty()
                && promised.equals(bucket.list(files).stream()
                        .collect(Collectors.toMap(item -> item.key().substring(files.length()), Bucket.Item::size)));
    }

    @Override
    public boolean exists(Weights weights) {
        return !bucket.list(ownership.folder(weights.id())).isEmpty();
    }

    @Override
    public void delete(Weights weights) {
        bucket.delete(ownership.folder(weights.id()));
    }

    @Override
    public String location(Weights weights) {
        return bucket.url(ownership.folder(weights.id()));
    }

    /** As stored, which after quantization is not the source's size. */
    long bytes(Weights weights) {
        Map<String, Long> files = manifest(weights);
        if (files.isEmpty()) {
            throw StageException.failed(
                    "The weights in " + location(weights) + " are missing or incomplete.",
                    "Resubmit to prepare them again.");
        }
        return files.values().stream().mapToLong(Long::longValue).sum();
    }

    /** Sizes by path; none if the manifest is missing or damaged. */
    private Map<String, Long> manifest(Weights weights) {
        try {
            return Json.MAPPER
                    .readTree(bucket.read(ownership.folder(weights.id()) + MANIFEST, MAX_MANIFEST_BYTES)
                            .orElse(new byte[0]))
                    .path("files")
                    .valueStream()
                    .collect(Collectors.toMap(
                            file -> file.path("path").asText(),
                            file -> file.path("size").asLong(),
                            (first, _) -> first));
        } catch (IOException e) {
            return Map.of();
        }
    }
}
