package dev.paddock.services.targets.kubernetes;

import dev.paddock.model.engine.StageException;
import dev.paddock.services.targets.kubernetes.client.ContainerLogs;
import dev.paddock.services.targets.kubernetes.client.Pods;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Why a monitored server lacks replicas. It is asked at every look, so each crash's log is read once, and one that cannot be read is done without. */
final class MissingReplicas {
    private static final int MOST_KEPT = 500;

    private final ClusterConnection connection;
    private final Map<String, String> lastWords = new ConcurrentHashMap<>();

    MissingReplicas(ClusterConnection connection) {
        this.connection = connection;
    }

    /** Without the advice, which is for a start that has failed. */
    @Nullable
    String cause(Snapshot snapshot) {
        return new Diagnosis(connection.settings(), snapshot, connection.clock().instant(), this::lastWords)
                .ofServer()
                .map(why -> why.problem().cause())
                .orElse(null);
    }

    private String lastWords(Pod pod, ContainerStatus container) {
        String crash = pod.getMetadata().getUid() + "/" + container.getName() + "/"
                + Pods.lastEnd(container)
                        .map(ContainerStateTerminated::getFinishedAt)
                        .orElse("");
        String words = lastWords.get(crash);
        if (words == null) {
            try {
                words = Diagnosis.lastWords(new ContainerLogs(connection.api()), pod, container);
            } catch (StageException _) {
                words = "";
            }
            if (lastWords.size() >= MOST_KEPT) {
                lastWords.clear();
            }
            lastWords.put(crash, words);
        }
        return words;
    }
}
