package dev.paddock.services.load;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.engine.Progress;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.load.Gate;
import dev.paddock.model.load.Sample;
import dev.paddock.model.load.StressPlan;
import dev.paddock.model.load.StressRound;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.text.Sentences;
import dev.paddock.model.text.Units;
import dev.paddock.services.conversation.BuiltIn;
import dev.paddock.services.deployment.DeployStage;
import dev.paddock.services.deployment.ServerLogs;
import dev.paddock.services.deployment.TestTrafficTable;
import dev.paddock.services.engine.Stage;
import dev.paddock.services.engine.StageContext;
import dev.paddock.services.engine.WorkloadLog;
import dev.paddock.services.inference.EvaluatorServer;
import dev.paddock.services.inference.RequestFailedException;
import dev.paddock.services.inference.ServedModel;
import dev.paddock.services.submission.Models;
import dev.paddock.services.targets.Servers;
import dev.paddock.services.targets.Target;
import dev.paddock.services.weights.WeightsTable;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One round of full replies. A round that misses the target's gate is repeated, as another attempt at this stage. */
public record StressStage(Models models) implements Stage<Submission> {
    @Override
    public Outcome run(StageContext<Submission> context) {
        Servers servers = context.target().servers();
        WorkloadLog output = ServerLogs.of(context);
        // The server may have gone while no engine was running, for example in a restart of the computer.
        if (!(servers.lastSeen(output.name()) instanceof Servers.Running)
                && new DeployStage(context.journal()
                                        .read(tx -> new WeightsTable(tx).of(context.subject()))
                                        .orElseThrow())
                                .run(context)
                        instanceof Outcome.Unfinished unfinished) {
            return unfinished;
        }
        if (!(servers.lastSeen(output.name()) instanceof Servers.Running running)) {
            return new Outcome.Failed(stopped(output));
        }
        StressPlan plan = context.target().stressPlan(context.subject().spec());
        EvaluatorServer reward = models.rewardFor(context.subject().spec());
        requireAnswering(reward);
        var model = new ServedModel(running.address(), context.subject(), reward).prepared();
        var done = new AtomicInteger();
        context.report(new Progress(0, plan.requests(), Progress.Unit.ITEMS));
        StressRound round =
                RecordedRound.run(context.journal(), context.subject().id(), model, plan.load(), batch -> {
                    TestTrafficTable.mark(models.store(), context.subject().deploymentKey());
                    context.report(new Progress(done.addAndGet(batch.size()), plan.requests(), Progress.Unit.ITEMS));
                    output.follow();
                    if (batch.stream()
                            .anyMatch(sample -> sample.outcome() == Sample.Outcome.TIMEOUT
                                    || sample.outcome() == Sample.Outcome.CONNECTION_ERROR)) {
                        requireAlive(context, output);
                    }
                });
        if (round.failed() == 0 && !context.subject().spec().quantization().equals(Spec.UNQUANTIZED)) {
            logSample(context, model);
        }
        return verdict(round, plan.gate(), context.target(), output);
    }

    private static Outcome verdict(StressRound round, Gate gate, Target target, WorkloadLog output) {
        if (gate.tooManyFailures(round)) {
            Sample first = round.samples().stream()
                    .filter(sample -> !sample.ok())
                    .findFirst()
                    .orElseThrow();
            return new Outcome.Retry(output.problem(
                    round.failed() + " of " + Units.count(round.requests(), "stress request") + " failed. "
                            + first.describe(),
                    advice(first, target)));
        }
        return gate.breach(round)
                .<Outcome>map(rank -> new Outcome.Retry(new Problem(
                        "It misses the gate of " + target.name() + ": " + gate.describe(round, rank) + ".",
                        "Resubmit with a lower best_of, fewer tokens or a quantization, or raise "
                                + target.setting(Gate.key(rank)) + " and retry.")))
                .orElse(Outcome.DONE);
    }

    /** A reward model that is down says nothing about this model, so it holds the deployment up and does not fail it. */
    private static void requireAnswering(@Nullable EvaluatorServer reward) {
        try {
            if (reward != null) {
                reward.rewards(BuiltIn.forStressRequest(1), List.of("Calm and clear."));
            }
        } catch (RequestFailedException e) {
            throw StageException.blocked(
                    Sentences.of(e.getMessage(), 400),
                    "Start the reward model, or change or remove it in Settings or with `paddock evaluator`.");
        }
    }

    /** A badly quantized model answers promptly, with nonsense, which only a reader can tell. */
    private static void logSample(StageContext<Submission> context, ServedModel model) {
        String sample;
        try {
            sample = model.reply(
                            BuiltIn.forStressRequest(1),
                            context.target()
                                    .stressPlan(context.subject().spec())
                                    .timeout())
                    .text();
        } catch (RequestFailedException e) {
            sample = "(none: " + e.getMessage() + ")";
        }
        context.journal().info("A sample reply from the quantized model: " + sample);
    }

    /** Ends the stage at once for a dead or hung server, rather than waiting out every remaining request. */
    private static void requireAlive(StageContext<Submission> context, WorkloadLog output) {
        String hung = "";
        // A dying process drops its connections a moment before it can be seen gone, and a tunnel may come back.
        for (int look = 0; look < 2; look++) {
            hung = switch (context.target().servers().observe(output.name())) {
                case Servers.Running running ->
                    new ServedModel(running.address(), context.subject())
                            .probe()
                            .readiness(context.target()
                                    .stressPlan(context.subject().spec())
                                    .timeout())
                            .map(RequestFailedException::reason)
                            .orElse("");
                case Servers.Stopped(Outcome.Unfinished why)
                when why != null -> throw new StageException(output.withLastOutput(why));
                case Servers.Starting _, Servers.Stuck _ ->
                    throw new StageException(new Outcome.Retry(stopped(output)));
                default -> throw new StageException(new Outcome.Failed(stopped(output)));
            };
            if (hung.isEmpty()) {
                return;
            }
            context.pause(output.name());
        }
        throw new StageException(new Outcome.Failed(output.problem(
                "The server hangs and gives no completion. " + hung,
                "Read its last output, then retry to start a new server.")));
    }

    private static Problem stopped(WorkloadLog output) {
        return output.problem(
                "The server stopped during the stress check.",
                "Read its last output and check the free memory, then retry.");
    }

    private static String advice(Sample failure, Target target) {
        return switch (failure.outcome()) {
            case TIMEOUT ->
                "Resubmit with a lower best_of or max_output_tokens, or raise " + target.setting("stress_timeout_s")
                        + " and retry.";
            case BAD_REPLY -> "Check that the formatter and the stopping words suit this model, and resubmit.";
            case OK, HTTP_ERROR, CONNECTION_ERROR, FAILED -> "Read the server's last output, then retry or resubmit.";
        };
    }
}
