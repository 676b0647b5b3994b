package dev.paddock.services.sweep;

import dev.paddock.model.submission.Submission;
import dev.paddock.services.submission.Submitter;
import java.util.List;

/**
 * What a sweep would create.
 *
 * @param versions in the order of their values
 * @param outlook the count, the time and the GPUs, in sentences
 */
public record SweepPlan(Submission base, List<String> fields, List<Version> versions, List<String> outlook) {
    public static final int BASE_SERVER = 0;

    /**
     * @param assignments what makes it differ, as it was typed
     * @param server {@link #BASE_SERVER}, or from 1 the new server that it runs on
     */
    public record Version(Submitter.Draft draft, String assignments, int server) {
        public String describe() {
            return assignments + (server == BASE_SERVER ? ", on the running server" : ", on new server " + server);
        }
    }
}
