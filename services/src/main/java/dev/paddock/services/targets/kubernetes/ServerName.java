package dev.paddock.services.targets.kubernetes;

import dev.paddock.model.text.Digests;

/** KServe accepts a name of any length, and then never makes a service ready whose derived names pass 63 characters. */
final class ServerName {
    private static final int HASH_LENGTH = 8;
    /** What the pod label {@code isvc.NAME-predictor} leaves. */
    private static final int LONGEST = 48;
    /** What the host label {@code NAME-predictor-NAMESPACE} leaves for both. */
    private static final int WITH_NAMESPACE = 52;

    private static final int SHORTEST = HASH_LENGTH + 2;

    static final int LONGEST_NAMESPACE = WITH_NAMESPACE - SHORTEST;

    private ServerName() {}

    /** The name itself if it fits, and otherwise its beginning and a hash of the whole. */
    static String of(String workload, String namespace) {
        int budget = Math.clamp(WITH_NAMESPACE - namespace.length(), SHORTEST, LONGEST);
        if (workload.length() <= budget) {
            return workload;
        }
        return workload.substring(0, budget - HASH_LENGTH - 1).replaceFirst("-$", "") + "-"
                + Digests.sha256(workload).substring(0, HASH_LENGTH);
    }
}
