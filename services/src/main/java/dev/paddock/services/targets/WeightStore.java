package dev.paddock.services.targets;

import dev.paddock.model.weights.Weights;
import dev.paddock.model.weights.WeightsPlan;

/** Keeps prepared weights. */
public interface WeightStore {
    /** Throws if what is still missing of the plan would not fit. */
    void requireRoom(WeightsPlan plan);

    /** Whether the job's manifest is there, and every file in it has its size. */
    boolean complete(Weights weights);

    /** Whether anything of them remains, complete or not. */
    boolean exists(Weights weights);

    void delete(Weights weights);

    String location(Weights weights);
}
