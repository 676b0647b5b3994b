package dev.paddock.services.targets;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.load.Hardware;
import dev.paddock.model.submission.spec.GenerationParams;
import dev.paddock.model.weights.Weights;
import dev.paddock.services.inference.Address;
import dev.paddock.services.runtime.ServerOptions;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Serves a model. */
public interface Servers extends Workloads {
    sealed interface State {}

    record Absent() implements State {}

    /** On its way, with nothing to send requests to yet. */
    record Starting() implements State {}

    /**
     * It can be sent requests, though it may not answer them yet.
     *
     * @param ready how many of its {@code replicas} can
     * @param trouble what keeps another replica from starting
     */
    record Running(Address address, int ready, int replicas, Outcome.@Nullable Unfinished trouble) implements State {}

    /** It will start once an obstacle is gone, and is kept meanwhile. */
    record Stuck(Outcome.Unfinished why) implements State {}

    /** @param why null if the target cannot tell */
    record Stopped(Outcome.@Nullable Unfinished why) implements State {}

    /** @param name the server's own name, and the model name that it answers to */
    record Definition(String name, String runtime, Weights weights, GenerationParams params, int replicas) {
        public ServerOptions options(String folder, String host, String port) {
            return new ServerOptions(name, weights.plan(), params, folder, host, port);
        }
    }

    /**
     * @param gpus of one replica
     * @param startTimeout from its start to its first completion
     */
    record Demand(int gpus, Duration startTimeout) {}

    /** Asks the target afresh. */
    State observe(String name);

    /** For a look that is repeated. It may lag by a moment, but what has ended or is gone is always confirmed afresh. */
    default State lastSeen(String name) {
        return observe(name);
    }

    /** For monitoring. It may lag by a moment, and decides nothing. */
    default ObservedServer inspect(String name) {
        return ObservedServer.single(name, lastSeen(name) instanceof Running running ? running.address() : null);
    }

    Demand demand(Definition server);

    /** What requests to its {@link Running#address} reach. */
    default Hardware hardware(String name) {
        return Hardware.UNKNOWN;
    }

    /** What {@link #start} would create, for people to read. */
    String manifest(Definition server);

    /** Starts it, unless it exists. */
    void start(Definition server);
}
