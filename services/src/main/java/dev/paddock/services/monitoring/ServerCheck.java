package dev.paddock.services.monitoring;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.deployment.Deployment;
import dev.paddock.model.engine.Outcome;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.submission.Submission;
import dev.paddock.services.db.Store;
import dev.paddock.services.db.UnreadableRowException;
import dev.paddock.services.engine.Journal;
import dev.paddock.services.engine.WorkloadLog;
import dev.paddock.services.inference.RequestFailedException;
import dev.paddock.services.inference.ServedModel;
import dev.paddock.services.inference.ServerProbe;
import dev.paddock.services.runtime.Runtimes;
import dev.paddock.services.targets.Servers;
import dev.paddock.services.targets.Target;
import dev.paddock.services.targets.Targets;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One look at a deployed model's server, which also brings its output into the log. */
record ServerCheck(Store store, Targets targets) {
    /** A command waits for a look at this computer's servers, so it does not get the stress check's two minutes. */
    private static final Duration LOCAL_TIMEOUT = Duration.ofSeconds(10);

    private static final String NEXT_STEP = "Reactivate it to start a new server.";

    /**
     * @param problem null if it answers
     * @param certain whether no second look could tell otherwise
     * @param endpoint null unless it gave a real completion there
     */
    record Finding(
            @Nullable Problem problem,
            boolean certain,
            @Nullable String endpoint) {}

    /**
     * @param thorough whether a vLLM on this computer is asked for a completion too
     * @param routine whether it is one of many looks, which share what they know of a cluster
     * @return empty for a cluster that is out of this computer's reach, and may well be serving
     */
    Optional<Finding> look(Submission submission, boolean thorough, boolean routine) {
        try {
            return Optional.of(observe(submission, thorough, routine));
        } catch (StageException e) {
            return submission.onCluster() && !(e.outcome() instanceof Outcome.Failed)
                    ? Optional.empty()
                    : Optional.of(new Finding(e.outcome().problem(), false, null));
        } catch (UnreadableRowException e) {
            store.reportUnreadable(e);
            return Optional.empty();
        }
    }

    private Finding observe(Submission submission, boolean thorough, boolean routine) {
        Target target = targets.of(submission.targetId());
        Deployment deployment = requireNonNull(submission.deployment());
        var output = new WorkloadLog(
                Journal.of(deployment.createdFor(), store, null),
                target.servers(),
                deployment.name().value());
        boolean local = submission.targetId().isLocal();
        // Hundreds may be down together, so their output is read out of turn only by the look that would call them
        // down.
        boolean decisive = !routine
                || local
                || (deployment.health().problem() == null
                        && deployment.health().failedChecks() == HealthChecks.FAILURES_IN_A_ROW - 1);
        Function<String, Problem> problem =
                cause -> decisive ? output.problem(cause, NEXT_STEP) : new Problem(cause, NEXT_STEP);
        Servers.State state = routine
                ? target.servers().lastSeen(output.name())
                : target.servers().observe(output.name());
        if (!(state instanceof Servers.Running running)) {
            output.follow();
            return new Finding(problem.apply("The server is not answering: " + whyNot(state, local)), local, null);
        }
        ServerProbe probe = new ServedModel(running.address(), submission).probe();
        // A hung vLLM looks healthy. The other runtimes do not, and their completion would take the CPU from the user.
        boolean completes = !local || (thorough && Runtimes.of(submission).looksHealthyWhenHung());
        Optional<RequestFailedException> why = completes
                ? probe.liveness(
                        local
                                ? LOCAL_TIMEOUT
                                : target.stressPlan(submission.spec()).timeout())
                : probe.health();
        // This comes after the request, so that it throws if what failed was the way to the cluster.
        if (routine && (why.isEmpty() || !decisive)) {
            output.follow();
        } else {
            output.catchUp();
        }
        return why.map(failure ->
                        new Finding(problem.apply("The server is not answering. " + failure.reason()), false, null))
                .orElseGet(() ->
                        new Finding(null, true, completes ? running.address().published() : null));
    }

    private static String whyNot(Servers.State state, boolean local) {
        return switch (state) {
            case Servers.Stuck stuck ->
                "it cannot start again. " + stuck.why().problem().cause();
            case Servers.Stopped(Outcome.Unfinished why)
            when why != null -> "it has stopped. " + why.problem().cause();
            case Servers.Starting _ -> "no replica is ready.";
            default -> local ? "it has stopped, or the computer has restarted." : "it has vanished from the cluster.";
        };
    }
}
