package dev.paddock.services.engine;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.engine.StageException;

/**
 * One step of a pipeline. It looks at what exists, does what is missing, and says how that went. It may be stopped at
 * any point, by an interrupt or by the death of its process, and must then be safe to run again.
 *
 * @param <S> the record that its run is about
 */
public interface Stage<S> {
    /** May also throw {@link StageException}, which counts as returning its outcome. */
    Outcome run(StageContext<S> context);
}
