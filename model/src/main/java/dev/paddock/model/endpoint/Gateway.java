package dev.paddock.model.endpoint;

import dev.paddock.model.problem.Problem;
import dev.paddock.model.subject.DeploymentName;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Submission;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How a cluster's gateway serves an endpoint, with no engine in between.
 *
 * @param address where callers find it; null until the route has been written
 * @param problem why the route is not in force; null if nothing is known against it
 */
public record Gateway(
        String target,
        boolean isPublic,
        @Nullable String address,
        @Nullable Problem problem) {
    public static final String SKIPS =
            "A gateway passes requests straight to the servers. It applies no formatter, truncation, sampling defaults, best_of or reward model, and no token or failover. Callers must send an empty model.";

    public static final Problem PENDING = new Problem(
            "Its latest change has not reached the gateway.", "The window or `paddock engine` carries it there.");

    /** Why these submissions cannot be behind it together, if they cannot. */
    public Optional<String> objection(List<Submission> members) {
        var servers = new HashMap<DeploymentName, SubmissionId>();
        for (Submission member : members) {
            if (!member.target().equals(target)) {
                return Optional.of(member.id() + " is on " + member.target() + ", and the gateway of " + target
                        + " reaches only its own namespace.");
            }
            if (member.spec().onMkml()) {
                return Optional.of(member.id() + " is served by MKML, which has no OpenAI routes.");
            }
            SubmissionId twin = servers.putIfAbsent(member.deploymentName(), member.id());
            if (twin != null) {
                return Optional.of(
                        twin + " and " + member.id()
                                + " share a server, and differ only in what an engine adds. A gateway could not tell them apart.");
            }
        }
        return Optional.empty();
    }
}
