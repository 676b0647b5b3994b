package dev.paddock.services.deployment;

import dev.paddock.model.submission.Submission;
import dev.paddock.services.engine.StageContext;
import dev.paddock.services.engine.WorkloadLog;

/** Where a submission's server writes. */
public final class ServerLogs {
    private ServerLogs() {}

    /** The output of a server that several submissions share is kept once, in the log of the first. */
    public static WorkloadLog of(StageContext<Submission> context) {
        return new WorkloadLog(
                context.journal(),
                context.journal().about(context.subject().serverLog()),
                context.target().servers(),
                context.subject().deploymentName().value());
    }
}
