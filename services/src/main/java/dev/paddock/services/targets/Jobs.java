package dev.paddock.services.targets;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.engine.Progress;
import dev.paddock.model.weights.Weights;
import org.jspecify.annotations.Nullable;

/** Runs the job that prepares weights. */
public interface Jobs extends Workloads {
    sealed interface State {}

    record Absent() implements State {}

    record Running(@Nullable Progress progress) implements State {}

    /** It will start once an obstacle is gone, and is kept meanwhile. */
    record Stuck(Outcome.Unfinished why) implements State {}

    /** @param outcome done unless the job said otherwise; only the weights show whether it finished */
    record Ended(Outcome outcome) implements State {}

    /** Asks the target afresh. */
    State observe(String name);

    /** For a look that is repeated. It may lag by a moment, but what has ended or is gone is always confirmed afresh. */
    default State lastSeen(String name) {
        return observe(name);
    }

    /** How many GPUs the job for these weights holds while it runs. */
    int gpus(Weights weights);

    /** Starts the job named in {@code weights}, unless it exists. */
    void start(Weights weights);
}
