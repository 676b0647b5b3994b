package dev.paddock.services.deployment;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.text.Units;
import dev.paddock.services.engine.StageContext;
import dev.paddock.services.targets.Target;

/** Keeps a workspace's jobs and servers under their target's GPU cap. */
public final class GpuCap {
    private GpuCap() {}

    /** Returns once the submission's deployment holds that many GPUs, and throws while it must wait for them. */
    public static void claim(StageContext<Submission> context, int perReplica, int replicas) {
        int gpus = perReplica * replicas;
        if (gpus == 0) {
            return;
        }
        Target target = context.target();
        int cap = target.gpuCap().orElse(GpuTable.NO_CAP);
        if (gpus > cap) {
            throw StageException.failed(
                    "It needs " + Units.count(gpus, "GPU") + ", and the cap on " + target.name() + " is " + cap + ".",
                    "Raise " + target.setting("max_gpus") + " and retry, or resubmit with a smaller quantization.");
        }
        context.journal()
                .write(tx -> new GpuTable(tx)
                        .claim(requireNonNull(context.subject().deployment()), perReplica, replicas, cap))
                .ifPresent(place -> {
                    throw new StageException(new Outcome.Waiting(new Problem(
                            "Queued for " + Units.count(gpus, "GPU") + ", number " + (place.ahead() + 1) + " in line: "
                                    + place.held() + " of the " + cap + " allowed on " + target.name() + " are held.",
                            "It starts by itself. To make room, deactivate a model or raise "
                                    + target.setting("max_gpus") + ".")));
                });
    }
}
