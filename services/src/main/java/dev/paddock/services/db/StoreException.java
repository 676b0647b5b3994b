package dev.paddock.services.db;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The database could not be read or written. The transaction is whole or absent, and nearly always absent. */
public final class StoreException extends RuntimeException {
    private final boolean outage;

    private StoreException(Database database, String why, Throwable failure, boolean outage) {
        super("Could not use " + database + ": " + why, failure);
        this.outage = outage;
    }

    static StoreException outage(Database database, String why, Throwable failure) {
        return new StoreException(database, why, failure, true);
    }

    static StoreException fault(Database database, String why, Throwable failure) {
        return new StoreException(database, why, failure, false);
    }

    /** Whether the same transaction will work once the database does. */
    public boolean isOutage() {
        return outage;
    }

    /** The driver's own exception, from under those of the libraries. */
    static @Nullable SQLException sqlCause(Throwable failure) {
        SQLException found = null;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            found = cause instanceof SQLException sql ? sql : found;
        }
        return found;
    }
}
