package dev.paddock.services.store;

import java.nio.file.Path;

/** The database could not be read or written. The transaction changed nothing. */
public final class StoreException extends RuntimeException {
    StoreException(Path file, Throwable failure) {
        super("Could not use " + file + ": " + explain(failure), failure);
    }

    private static String explain(Throwable failure) {
        Throwable cause = failure;
        while (!(cause instanceof org.sqlite.SQLiteException) && cause.getCause() != null) {
            cause = cause.getCause();
        }
        String code = cause instanceof org.sqlite.SQLiteException sqlite
                ? sqlite.getResultCode().name()
                : "";
        return switch (code) {
            case "SQLITE_FULL" -> "the disk is full. Free some space and try again.";
            case "SQLITE_BUSY" -> "another process has kept it locked. Resume or close that process.";
            case "SQLITE_NOTADB", "SQLITE_CORRUPT" ->
                "it is damaged or is no Paddock database. Restore a copy, or choose another workspace.";
            case "SQLITE_READONLY", "SQLITE_READONLY_DIRECTORY", "SQLITE_CANTOPEN" ->
                "it cannot be opened for writing. Check the folder's permissions.";
            default -> String.valueOf(cause.getMessage());
        };
    }
}
