package dev.paddock.services.operations;

import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.run.StageException;
import dev.paddock.services.inference.RequestFailedException;
import dev.paddock.services.store.StoreException;
import dev.paddock.services.targets.Outage;
import java.io.UncheckedIOException;

/** Words for whatever an operation throws. A user never sees a stack trace. */
public final class Failures {
    private Failures() {}

    /** Whether its message was written for the user. Anything else is a defect, to be logged. */
    public static boolean expected(Throwable failure) {
        return failure instanceof BadInputException
                || failure instanceof StageException
                || failure instanceof RequestFailedException
                || failure instanceof StoreException
                || failure instanceof UncheckedIOException;
    }

    public static String describe(Throwable failure) {
        // Only a run keeps trying; this was one request.
        return expected(failure)
                ? String.valueOf(failure.getMessage()).replace(Outage.KEEPS_TRYING, "")
                : "Unexpected error: " + failure + ". The details are in paddock.log in the workspace.";
    }
}
