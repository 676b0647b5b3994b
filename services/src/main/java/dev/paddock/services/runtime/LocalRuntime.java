package dev.paddock.services.runtime;

import dev.paddock.model.problem.Problem;
import dev.paddock.services.io.process.Launch;
import java.util.Optional;
import java.util.Set;

/** A model server that can run as a process on this computer. */
public interface LocalRuntime extends ModelRuntime {
    RuntimeOffer offer(LocalPrograms programs);

    /** Why it cannot be started here, if it cannot. */
    Optional<Problem> absence(LocalPrograms programs);

    /** The fields of a spec's {@code serving} section that it can honour here. */
    Set<String> servingKeys();

    Launch launch(ServerOptions server, LocalPrograms programs);
}
