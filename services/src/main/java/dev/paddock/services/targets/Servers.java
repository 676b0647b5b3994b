package dev.paddock.services.targets;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.load.Hardware;
import dev.paddock.model.sizing.Footprint;
import dev.paddock.model.sizing.Sizing;
import dev.paddock.model.submission.spec.Capacity;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.weights.Weights;
import dev.paddock.services.inference.Address;
import dev.paddock.services.runtime.ServerOptions;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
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

    /**
     * @param name the server's own name, and the model name that it answers to
     * @param footprint null unless its cache can be estimated; it is then sized by its files alone
     */
    record Definition(
            String name,
            String runtime,
            Weights weights,
            Spec spec,
            Capacity capacity,
            int replicas,
            @Nullable Footprint footprint) {
        /** For a model that has not been looked at. */
        public Definition(String name, String runtime, Weights weights, Spec spec) {
            this(
                    name,
                    runtime,
                    weights,
                    spec,
                    spec.capacity(),
                    Objects.requireNonNullElse(spec.serving().replicas(), 1),
                    null);
        }

        public ServerOptions options(String folder, String host, String port) {
            return new ServerOptions(name, weights.plan(), spec.serving(), capacity, folder, host, port);
        }
    }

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

    /** Where production's requests can go now: each ready replica, or one address that spreads them itself. It may lag by a moment. */
    default List<Address> replicas(String name) {
        return lastSeen(name) instanceof Running running ? List.of(running.address()) : List.of();
    }

    /**
     * The GPUs that a new replica would get. Empty where the target allots none.
     *
     * @throws StageException if it cannot fit
     */
    Optional<Sizing> size(Definition server);

    /** From its start to its first completion. */
    Duration startTimeout(Weights weights);

    /** What requests to its {@link Running#address} reach. */
    default Hardware hardware(String name) {
        return Hardware.UNKNOWN;
    }

    /** What {@link #start} would create, for people to read. */
    String manifest(Definition server);

    /** Starts it, unless it exists. */
    void start(Definition server);
}
