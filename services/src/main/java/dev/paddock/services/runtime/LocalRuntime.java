package dev.paddock.services.runtime;

import dev.paddock.model.problem.Problem;
import dev.paddock.services.io.process.Launch;
import java.util.Optional;

/** A model server that can run as a process on this computer. */
public interface LocalRuntime extends ModelRuntime {
    RuntimeOffer offer(LocalPrograms programs);

    /** Why it cannot be started here, if it cannot. */
    Optional<Problem> absence(LocalPrograms programs);

    Launch launch(ServerOptions server, LocalPrograms programs);
}
