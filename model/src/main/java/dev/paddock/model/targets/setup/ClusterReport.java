package dev.paddock.model.targets.setup;

import dev.paddock.model.submission.Submission;
import dev.paddock.model.targets.Inventory;
import dev.paddock.model.text.Units;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A cluster's inventory, set against the workspace's records.
 *
 * @param cap null if the target has none
 * @param claimed the GPUs that count against the cap
 * @param orphans this workspace's resources that no record refers to
 */
public record ClusterReport(
        String target,
        Instant seenAt,
        List<Inventory.Pool> pools,
        List<Holding> holders,
        List<Service> services,
        List<Inventory.Resource> orphans,
        @Nullable Integer cap,
        int claimed,
        List<String> gaps) {

    /** @param submission null for a pod that no submission of this workspace accounts for */
    public record Holding(Inventory.Holder pod, @Nullable Submission submission) {
        public String name() {
            return submission == null
                    ? pod.namespace() + "/" + pod.pod()
                    : submission.id().toString();
        }

        public @Nullable String developer() {
            return submission == null ? null : submission.spec().developerUid();
        }
    }

    /**
     * A submission that has a server, or should have one.
     *
     * @param found null if the server has vanished
     */
    public record Service(Submission submission, Inventory.@Nullable Resource found) {
        public boolean flagged() {
            return found == null || submission.notAnswering();
        }

        public String state() {
            return found == null ? Units.MISSING : found.state();
        }

        public String health() {
            if (found == null) {
                return "vanished";
            }
            return submission.notAnswering() ? "not answering" : Units.word(submission.status());
        }
    }

    public String describeCap() {
        return "This workspace holds " + Units.count(claimed, "GPU")
                + (cap == null ? ", with no cap" : " of its cap of " + cap);
    }
}
