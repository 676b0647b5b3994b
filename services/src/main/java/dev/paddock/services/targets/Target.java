package dev.paddock.services.targets;

import dev.paddock.model.latency.StressPlan;
import dev.paddock.model.spec.Spec;
import dev.paddock.services.source.ModelDescription;
import java.time.Duration;
import java.util.List;

/** A place where models run. */
public interface Target {
    String name();

    /** The values of a spec's {@code platform} that it accepts. */
    List<String> platforms();

    List<RuntimeOffer> runtimes();

    /** The runtime that will serve this model here; throws, with the reason, if none can. */
    String chooseRuntime(Spec spec, ModelDescription model);

    /** How long a server may take from its start to its first completion. */
    Duration startTimeout();

    StressPlan stressPlan();

    Jobs jobs();

    Servers servers();

    WeightStore weights();
}
