package dev.paddock.services.targets;

import dev.paddock.model.spec.GenerationParams;
import dev.paddock.model.weights.Weights;

/** Serves a model. */
public interface Servers extends Workloads {
    sealed interface State {}

    record Absent() implements State {}

    /** Started, though perhaps not yet ready. */
    record Running(String endpoint) implements State {}

    record Stopped() implements State {}

    /** @param name the server's own name, and the model name that it answers to */
    record Definition(String name, String runtime, Weights weights, GenerationParams params) {}

    State observe(String name);

    /** What {@link #start} would create, for people to read. */
    String manifest(Definition server);

    /** Starts it, unless it exists. */
    void start(Definition server);
}
