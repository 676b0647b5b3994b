package dev.paddock.services.engine;

import dev.paddock.model.engine.Run;
import dev.paddock.model.engine.RunKind;
import dev.paddock.model.engine.StageRun;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.subject.Subject;
import dev.paddock.services.db.Transaction;

/** What a feature tells the engine about one kind of run. As a stage, it runs whichever of its stages the context names. */
public interface Pipeline<S> extends Stage<S> {
    RunKind kind();

    /** Reads the run's subject, before each attempt at a stage. */
    S subject(Transaction tx, Run run);

    /** Called in the transaction that ends the run. */
    default void finished(Transaction tx, Journal journal, Run run) {}

    /** The same for a run that has given up. */
    void failed(Transaction tx, Run run, StageRun stage, Problem problem);

    /** Whether a follow-up times its subject, so that no other may send that requests or share its computer meanwhile. */
    default boolean needsQuiet() {
        return false;
    }

    /** Whether a follow-up may send requests to a subject that is not its own. */
    default boolean sendsRequestsTo(Transaction tx, Subject other) {
        return false;
    }
}
