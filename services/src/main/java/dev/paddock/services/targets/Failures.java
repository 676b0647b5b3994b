package dev.paddock.services.targets;

import dev.paddock.model.engine.StageException;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.services.db.StoreException;
import dev.paddock.services.inference.RequestFailedException;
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
