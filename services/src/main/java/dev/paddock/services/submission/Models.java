package dev.paddock.services.submission;

import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.evaluation.Evaluator;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.problem.ConflictException;
import dev.paddock.model.prompt.Conversation;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.services.db.Store;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.deployment.TestTrafficTable;
import dev.paddock.services.inference.EvaluatorServer;
import dev.paddock.services.inference.RequestFailedException;
import dev.paddock.services.inference.ServedModel;
import dev.paddock.services.targets.Servers;
import dev.paddock.services.targets.Target;
import dev.paddock.services.targets.Targets;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Finds a submission's server, and joins it with the workspace's reward model. */
public record Models(Store store, Targets targets, Supplier<Optional<Evaluator>> rewardModel) {
    /** A model that is ready for requests, with the time that its target allows for each. */
    public record Open(SubmissionId id, DeploymentKey deployment, ServedModel server, Duration timeout) {
        /** Its failure names it. */
        public String reply(Conversation conversation) {
            try {
                return server.reply(conversation, timeout).text();
            } catch (RequestFailedException e) {
                throw e.of(id.toString());
            }
        }
    }

    /** Those that are serving, within reach and not known to be down, the oldest first. */
    public static List<SubmissionId> answering(Transaction tx) {
        return answeringOn(tx, null);
    }

    /** @param target null for every target */
    public static List<SubmissionId> answeringOn(Transaction tx, @Nullable String target) {
        return new SubmissionSearch(tx)
                .active().stream()
                        .filter(state -> target == null
                                || target.equals(state.submission().target()))
                        .filter(state -> state.serving()
                                && !state.submission().notAnswering()
                                && state.submission().unreadable() == null
                                && state.submission().targetId().reachableFrom(tx.localTarget()))
                        .map(SubmissionState::id)
                        .toList();
    }

    /** @throws BadInputException with the reason, unless it is serving */
    public static void requireServing(SubmissionState state) {
        if (state.submission().imported()) {
            throw new ConflictException(state.submission().onlyARecord());
        }
        if (state.submission().unreadable() != null) {
            throw new ConflictException(state.submission().unreadable());
        }
        if (!state.serving()) {
            throw new ConflictException(state.id() + " is not serving: "
                    + switch (state.submission().status()) {
                        case PENDING -> "it is still pending. Wait until it is deployed.";
                        case DEPLOYED -> "its server is being removed.";
                        case FAILED -> "it has failed. Retry it first.";
                        case INACTIVE -> "it is inactive. Reactivate it first.";
                        case TORNDOWN -> "it is torn down. Resubmit it.";
                    });
        }
    }

    /** For whatever changes or loads it, which a read-only target forbids too. */
    public static void requireWorkable(SubmissionState state) {
        requireServing(state);
        if (state.readOnly()) {
            throw new ConflictException(state.submission().targetId().readOnly());
        }
    }

    public Open open(SubmissionId id) {
        return open(id, UnaryOperator.identity());
    }

    /** @param trial gives the submission whose settings the requests are to have */
    Open open(SubmissionId id, UnaryOperator<Submission> trial) {
        SubmissionState state = store.read(tx -> new SubmissionSearch(tx).state(id));
        requireServing(state);
        Submission submission = trial.apply(state.submission());
        Target target = targets.of(submission.targetId());
        // The stored endpoint is not trusted: after a restart its port may be another program's.
        if (target.servers().observe(submission.deploymentName().value()) instanceof Servers.Running running) {
            var model = new ServedModel(running.address(), submission, rewardFor(submission.spec()));
            // One that is known to hang is not given a whole request's time to do it again.
            if (!submission.notAnswering() || model.probe().health().isEmpty()) {
                return new Open(
                        id,
                        submission.deploymentKey(),
                        model.prepared(),
                        target.stressPlan(submission.spec()).timeout());
            }
        }
        throw StageException.failed(id + " is not answering.", "Reactivate it to start a new server.");
    }

    /** Says that Paddock is testing it now, so that this traffic raises no alert. Call it throughout the test. */
    public Open testing(Open model) {
        TestTrafficTable.mark(store, model.deployment());
        return model;
    }

    /** Null unless the spec uses one, and the workspace has one. */
    public @Nullable EvaluatorServer rewardFor(Spec spec) {
        return spec.usesRewardModel()
                ? rewardModel
                        .get()
                        .map(reward -> new EvaluatorServer(reward, store.secrets()))
                        .orElse(null)
                : null;
    }
}
