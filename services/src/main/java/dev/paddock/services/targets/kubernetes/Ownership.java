package dev.paddock.services.targets.kubernetes;

import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The labels and S3 paths that mark what is this workspace's. Nothing without them is adopted or deleted. */
record Ownership(String workspace) {
    static final String WORKSPACE = "paddock.dev/workspace";
    static final String WORKLOAD = "paddock.dev/workload";
    /** An annotation, with the id of the weights that a server loads. */
    static final String WEIGHTS = "paddock.dev/weights";

    Map<String, String> selector() {
        return Map.of(WORKSPACE, workspace);
    }

    Map<String, String> selector(String workload) {
        return new TreeMap<>(Map.of(WORKSPACE, workspace, WORKLOAD, workload));
    }

    Map<String, String> labels(String workload) {
        var labels = new TreeMap<>(selector(workload));
        labels.put("app.kubernetes.io/managed-by", "paddock");
        return labels;
    }

    /** The name of the job or server that the object belongs to, if that is this workspace's. */
    Optional<String> workloadOf(HasMetadata object) {
        Map<String, String> labels = object.getMetadata().getLabels();
        return Optional.ofNullable(labels.get(WORKLOAD)).filter(_ -> workspace.equals(labels.get(WORKSPACE)));
    }

    String folder() {
        return "paddock/" + workspace + "/";
    }

    String folder(String weightsId) {
        return folder() + weightsId + "/";
    }
}
