package dev.paddock.services.db;

import dev.paddock.model.problem.BadInputException;
import dev.paddock.services.io.SafeFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.InstantSource;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.flywaydb.core.api.FlywayException;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;
import org.sqlite.SQLiteException;

/** A database in one file, for the processes of one computer. */
public final class Sqlite extends Database {
    private static final String IS_VERSIONED =
            "SELECT count(*) > 0 FROM sqlite_master WHERE name = 'flyway_schema_history'";
    private static final String DAMAGED = "Some of its pages are damaged.";
    private static final int BUSY_TIMEOUT_MILLIS = 20_000;

    /** The user_version of a backup that has not been opened as a workspace. */
    private static final int BACKUP_MARK = 1;

    private final Path file;
    private final SQLiteDataSource source;
    private final Jdbi jdbi;

    /** SQLite has one writer at a time, and lets those that wait race. This process's go in order of arrival. */
    private final Lock writeTurn = new ReentrantLock(true);

    private final Deque<Handle> idle = new ConcurrentLinkedDeque<>();

    public Sqlite(Path file) {
        this.file = file;
        var config = new SQLiteConfig();
        config.setBusyTimeout(BUSY_TIMEOUT_MILLIS);
        config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
        config.enforceForeignKeys(true);
        source = new SQLiteDataSource(config);
        source.setUrl("jdbc:sqlite:" + file.toUri());
        jdbi = Columns.configure(Jdbi.create(source));
    }

    @Override
    public InstantSource clock() {
        return InstantSource.system();
    }

    @Override
    void prepare() {
        // SQLite would play the log of the database that was there before into the backup.
        if (Files.exists(Path.of(file + "-wal")) && isUnopenedBackup()) {
            throw new BadInputException(
                    file
                            + " is a backup, but the -wal file beside it belongs to the database that it replaced. Nothing was changed. Run `paddock workspace restore FILE` with the backup.");
        }
        if (transact(
                Access.READ,
                sql -> Schema.isCurrent(sql, IS_VERSIONED, this)
                        && sql.select("PRAGMA journal_mode")
                                .mapTo(String.class)
                                .one()
                                .equals("wal"))) {
            return;
        }
        SafeFiles.locked(file.resolveSibling(".migration.lock"), () -> {
            try {
                jdbi.useHandle(sql -> {
                    if (!sql.select(IS_VERSIONED).mapTo(boolean.class).one()
                            && sql.select("SELECT count(*) > 0 FROM sqlite_master")
                                    .mapTo(boolean.class)
                                    .one()) {
                        throw new BadInputException(file + " holds another program's tables, and was left untouched.");
                    }
                    sql.execute("PRAGMA user_version = 0");
                    // Lets readers go on while another process writes. The mode is kept in the file.
                    sql.execute("PRAGMA journal_mode = WAL");
                });
                Schema.migrate(source, "sqlite");
            } catch (JdbiException | FlywayException e) {
                throw explain(e);
            }
        });
    }

    /** Makes a database that nobody has open into one self-contained file, marked as a backup. */
    public void sealAsBackup() {
        try {
            jdbi.useHandle(sql -> {
                sql.execute("PRAGMA journal_mode = DELETE");
                sql.execute("PRAGMA user_version = " + BACKUP_MARK);
            });
        } catch (JdbiException e) {
            throw explain(e);
        }
    }

    /** Whether some process has it open. A damaged file is of use to none. */
    public boolean inUse() {
        try {
            jdbi.useHandle(sql -> Stream.of(
                            "PRAGMA busy_timeout = 1000",
                            "PRAGMA locking_mode = EXCLUSIVE",
                            "BEGIN EXCLUSIVE",
                            "COMMIT")
                    .forEach(sql::execute));
            return false;
        } catch (JdbiException e) {
            return StoreException.sqlCause(e) instanceof SQLiteException cause
                    && cause.getResultCode().name().startsWith("SQLITE_BUSY");
        }
    }

    /** Whether the file holds a workspace at all. Opening one that does not would make a new workspace in it. */
    public boolean holdsWorkspace() {
        return transact(
                Access.READ,
                sql -> sql.select(IS_VERSIONED).mapTo(boolean.class).one()
                        && sql.select("SELECT count(*) > 0 FROM sqlite_master WHERE name = 'workspace'")
                                .mapTo(boolean.class)
                                .one());
    }

    @Override
    public Optional<String> damage() {
        try {
            return transact(
                    Access.READ,
                    sql -> sql.select("PRAGMA integrity_check(1)")
                                    .mapTo(String.class)
                                    .one()
                                    .equals("ok")
                            ? sql.select("SELECT \"table\" FROM pragma_foreign_key_check LIMIT 1")
                                    .mapTo(String.class)
                                    .findOne()
                                    .map(table -> "Its table " + table + " refers to rows that are missing.")
                            : Optional.of(DAMAGED));
        } catch (StoreException e) {
            if (e.isOutage()) {
                throw e;
            }
            return Optional.of(DAMAGED);
        }
    }

    /** Reads the file alone, without its log. */
    private boolean isUnopenedBackup() {
        var alone = new SQLiteDataSource();
        alone.setUrl("jdbc:sqlite:" + file.toUri() + "?immutable=1&mode=ro");
        alone.setReadOnly(true);
        try {
            return Jdbi.create(alone)
                            .withHandle(sql -> sql.select("PRAGMA user_version")
                                    .mapTo(int.class)
                                    .one())
                    == BACKUP_MARK;
        } catch (JdbiException e) {
            return false;
        }
    }

    @Override
    <T extends @Nullable Object> T transact(Access access, Function<Handle, T> work) {
        boolean write = access != Access.READ;
        Handle handle = null;
        if (write) {
            writeTurn.lock();
        }
        try {
            handle = Objects.requireNonNullElseGet(idle.poll(), jdbi::open);
            control(handle, write ? "BEGIN IMMEDIATE" : "BEGIN");
            T result = work.apply(handle);
            control(handle, "COMMIT");
            idle.push(handle);
            handle = null;
            return result;
        } catch (JdbiException | SQLException e) {
            throw explain(e);
        } finally {
            try {
                if (handle != null) {
                    // Closing rolls back whatever state the failure left the connection in.
                    handle.close();
                }
            } finally {
                if (write) {
                    writeTurn.unlock();
                }
            }
        }
    }

    /** Past Jdbi, whose work for each statement is a large part of the cost of the reads that poll. */
    private static void control(Handle handle, String command) throws SQLException {
        try (Statement statement = handle.getConnection().createStatement()) {
            statement.execute(command);
        }
    }

    /** The one writer holds every lock. */
    @Override
    void lock(Handle sql, List<String> names, boolean shared) {}

    @Override
    List<String> tryLock(Handle sql, List<String> names) {
        return names;
    }

    @Override
    String nextId(String table) {
        return "(SELECT coalesce(max(id), 0) + 1 FROM " + table + ")";
    }

    @Override
    List<Long> reserveIds(Handle sql, String table, int count) {
        long first = sql.select("SELECT " + nextId(table)).mapTo(long.class).one();
        return LongStream.range(first, first + count).boxed().toList();
    }

    @Override
    void resetIds(Handle sql) {}

    @Override
    String stamp() {
        return "(SELECT coalesce((SELECT max(stamp) FROM changes), pruned_stamp) + 1 FROM workspace)";
    }

    @Override
    ChangeTable.Position position(Handle sql) {
        return new ChangeTable.Position(
                sql.select("SELECT " + stamp()).mapTo(long.class).one(), List.of());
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

    private StoreException explain(Exception failure) {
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
                        "it is damaged or is no Paddock database. Restore a backup with `paddock workspace restore FILE`, or choose another workspace.",
                        failure);
            case "SQLITE_READONLY", "SQLITE_READONLY_DIRECTORY", "SQLITE_CANTOPEN" ->
                StoreException.fault(this, "it cannot be opened for writing. Check the folder's permissions.", failure);
            default -> {
                LoggerFactory.getLogger(Sqlite.class).error("The database failed", failure);
                yield StoreException.fault(
                        this,
                        "it failed unexpectedly. Check it with `paddock doctor`. The details are in paddock.log.",
                        failure);
            }
        };
    }
}
