package dev.paddock.model.targets;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What was found on a cluster at one moment.
 *
 * @param resources only this workspace's
 * @param gaps what could not be seen, and why
 */
public record Inventory(List<Pool> pools, List<Holder> holders, List<Resource> resources, List<String> gaps) {
    /** @param used null unless every namespace's pods could be counted */
    public record Pool(
            String type, int nodes, int total, @Nullable Integer used) {
        public @Nullable Integer free() {
            return used == null ? null : Math.max(0, total - used);
        }
    }

    /**
     * A pod that holds GPUs.
     *
     * @param workload the name of its job or server, if that is this workspace's
     */
    public record Holder(
            String namespace,
            String pod,
            @Nullable String workload,
            @Nullable String type,
            int gpus,
            Instant since) {
        public double gpuHours(Instant now) {
            return gpus * Math.max(0.0, Duration.between(since, now).toMillis() / 3_600_000.0);
        }
    }

    /**
     * @param name a job's or server's name, or the id of weights
     * @param location where it is, for people
     * @param state in a few words; for a server, what the cluster says of it and of its pods
     */
    public record Resource(
            Type kind,
            String name,
            String location,
            String state,
            @Nullable Instant since) {
        public enum Type {
            SERVER,
            JOB,
            WEIGHTS
        }

        /** A line of a confirmation. */
        public String deletion() {
            return "Deletes " + location + " (" + state + ")";
        }
    }
}
