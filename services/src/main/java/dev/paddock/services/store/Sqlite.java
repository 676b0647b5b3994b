package dev.paddock.services.store;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.services.files.SafeFiles;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.InstantSource;
import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Function;
import org.flywaydb.core.api.FlywayException;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;
import org.sqlite.SQLiteException;

/** A database in one file, for the processes of one computer. */
public final class Sqlite implements Database {
    private static final int BUSY_TIMEOUT_MILLIS = 20_000;

    private final Path file;
    private final SQLiteDataSource source;
    private final Jdbi jdbi;
    private final Deque<Handle> idle = new ConcurrentLinkedDeque<>();

    public Sqlite(Path file) {
        this.file = file;
        var config = new SQLiteConfig();
        config.setBusyTimeout(BUSY_TIMEOUT_MILLIS);
        config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
        config.enforceForeignKeys(true);
        source = new SQLiteDataSource(config);
        source.setUrl("jdbc:sqlite:" + file.toUri());
        jdbi = Jdbi.create(source);
    }

    @Override
    public InstantSource clock() {
        return InstantSource.system();
    }

    @Override
    public void prepare() {
        if (transact(
                false,
                sql -> Schema.isCurrent(
                        sql, "SELECT count(*) > 0 FROM sqlite_master WHERE name = 'flyway_schema_history'", this))) {
            return;
        }
        SafeFiles.locked(file.resolveSibling(".migration.lock"), () -> {
            try {
                // Lets readers go on while another process writes. The mode is kept in the file.
                jdbi.useHandle(sql -> sql.execute("PRAGMA journal_mode = WAL"));
                Schema.migrate(source);
            } catch (JdbiException | FlywayException e) {
                throw explain(e);
            }
        });
    }

    @Override
    public <T extends @Nullable Object> T transact(boolean write, Function<Handle, T> work) {
        Handle handle = null;
        try {
            handle = Objects.requireNonNullElseGet(idle.poll(), jdbi::open);
            handle.execute(write ? "BEGIN IMMEDIATE" : "BEGIN");
            T result = work.apply(handle);
            handle.execute("COMMIT");
            idle.push(handle);
            handle = null;
            return result;
        } catch (JdbiException e) {
            throw explain(e);
        } finally {
            if (handle != null) {
                // Closing rolls back whatever state the failure left the connection in.
                handle.close();
            }
        }
    }

    @Override
    public void close() {
        for (Handle handle = idle.poll(); handle != null; handle = idle.poll()) {
            handle.close();
        }
    }

    @Override
    public String toString() {
        return file.toString();
    }

    private StoreException explain(RuntimeException failure) {
        SQLException cause = StoreException.sqlCause(failure);
        return switch (cause instanceof SQLiteException sqlite
                ? sqlite.getResultCode().name()
                : "") {
            case "SQLITE_FULL" ->
                StoreException.outage(this, "the disk is full. Free some space and try again.", failure);
            case "SQLITE_IOERR_SHMSIZE", "SQLITE_IOERR_SHMOPEN", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_FSYNC" ->
                StoreException.outage(this, "the disk is full or failing. Free some space and try again.", failure);
            case "SQLITE_BUSY" ->
                StoreException.outage(
                        this, "another process has kept it locked. Resume or close that process.", failure);
            case "SQLITE_NOTADB", "SQLITE_CORRUPT" ->
                StoreException.fault(
                        this,
                        "it is damaged or is no Paddock database. Restore a copy, or choose another workspace.",
                        failure);
            case "SQLITE_READONLY", "SQLITE_READONLY_DIRECTORY", "SQLITE_CANTOPEN" ->
                StoreException.fault(this, "it cannot be opened for writing. Check the folder's permissions.", failure);
            default ->
                StoreException.fault(
                        this, String.valueOf(requireNonNullElse(cause, failure).getMessage()), failure);
        };
    }
}
