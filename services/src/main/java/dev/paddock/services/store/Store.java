package dev.paddock.services.store;

import dev.paddock.services.secrets.Secrets;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import org.flywaydb.core.api.FlywayException;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;

/**
 * The workspace's database, safe to share between threads and processes. A transaction does no other I/O, and writers
 * take turns in order of arrival, so a lease renewal waits for at most one bounded write per thread ahead of it.
 */
public final class Store implements AutoCloseable {
    private static final int BUSY_TIMEOUT_MILLIS = 20_000;

    private final Path file;
    private final Jdbi jdbi;
    private final InstantSource clock;
    private final Secrets secrets;
    private final Deque<Handle> idle = new ConcurrentLinkedDeque<>();
    private final Lock writeTurn = new ReentrantLock(true);
    private final List<Runnable> commitListeners = new CopyOnWriteArrayList<>();

    private Store(Path file, Jdbi jdbi, InstantSource clock, Secrets secrets) {
        this.file = file;
        this.jdbi = jdbi;
        this.clock = clock;
        this.secrets = secrets;
    }

    /** Opens the database, creating or migrating it first if need be. */
    public static Store open(Path file, InstantSource clock, Secrets secrets) {
        var config = new SQLiteConfig();
        config.setBusyTimeout(BUSY_TIMEOUT_MILLIS);
        config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
        config.enforceForeignKeys(true);
        var database = new SQLiteDataSource(config);
        database.setUrl("jdbc:sqlite:" + file.toUri());
        Jdbi jdbi = Jdbi.create(database);
        try {
            if (!jdbi.withHandle(handle -> Schema.isCurrent(handle, file))) {
                Schema.migrate(database, file);
            }
        } catch (JdbiException | FlywayException e) {
            throw new StoreException(file, e);
        }
        var store = new Store(file, jdbi, clock, secrets);
        if (store.read(tx -> tx.workspace().id()).isEmpty()) {
            store.update(tx -> tx.workspace().create());
        }
        return store;
    }

    /** The random id that everything created from this workspace carries. */
    public String workspaceId() {
        return read(tx -> tx.workspace().id()).orElseThrow();
    }

    /** What is kept out of this store. */
    public Secrets secrets() {
        return secrets;
    }

    /** The store's clock, which times leases, back-off and records. */
    public Instant now() {
        return clock.instant().truncatedTo(ChronoUnit.MILLIS);
    }

    /** Reads from one consistent snapshot. */
    public <T extends @Nullable Object> T read(Function<Transaction, T> query) {
        return transact("BEGIN", query);
    }

    /** Commits all of {@code change}, or none of it if it throws. */
    public <T extends @Nullable Object> T write(Function<Transaction, T> change) {
        T result;
        writeTurn.lock();
        try {
            result = transact("BEGIN IMMEDIATE", change);
        } finally {
            writeTurn.unlock();
        }
        commitListeners.forEach(Runnable::run);
        return result;
    }

    public void update(Consumer<Transaction> change) {
        write(tx -> {
            change.accept(tx);
            return true;
        });
    }

    /** Called after each write of this process, on the writer's thread. Other processes' writes must be polled for. */
    public void afterCommit(Runnable listener) {
        commitListeners.add(listener);
    }

    @Override
    public void close() {
        for (Handle handle = idle.poll(); handle != null; handle = idle.poll()) {
            handle.close();
        }
    }

    private <T extends @Nullable Object> T transact(String begin, Function<Transaction, T> work) {
        Handle handle = null;
        try {
            handle = Objects.requireNonNullElseGet(idle.poll(), jdbi::open);
            handle.execute(begin);
            var tx = new Transaction(handle, now(), secrets);
            T result = work.apply(tx);
            tx.publishChanges();
            handle.execute("COMMIT");
            idle.push(handle);
            handle = null;
            return result;
        } catch (JdbiException e) {
            throw new StoreException(file, e);
        } finally {
            if (handle != null) {
                // Closing rolls back whatever state the failure left the connection in.
                handle.close();
            }
        }
    }
}
