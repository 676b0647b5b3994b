package dev.paddock.services.db;

import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.submission.Submission;
import dev.paddock.services.io.Secrets;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The workspace's database, safe to share between threads and processes. A transaction does no other I/O, and writers
 * take turns in order of arrival, so a lease renewal waits for at most one bounded write per thread ahead of it.
 */
public final class Store implements AutoCloseable {
    private final Database database;
    private final InstantSource clock;
    private final Secrets secrets;
    private final String localTarget;
    private volatile @Nullable String whyReadOnly;
    private final ScopedValue<Transaction> current = ScopedValue.newInstance();
    private final Lock writeTurn = new ReentrantLock(true);
    private final List<Runnable> commitListeners = new CopyOnWriteArrayList<>();

    private Store(Database database, InstantSource clock, Secrets secrets, String localTarget) {
        this.database = database;
        this.clock = clock;
        this.secrets = secrets;
        this.localTarget = localTarget;
    }

    /** A store in a file, which no other computer shares. */
    public static Store open(Path file, InstantSource clock, Secrets secrets) {
        return open(new Sqlite(file), clock, secrets, Submission.LOCAL_TARGET);
    }

    /**
     * Opens the database, creating or migrating it first if need be.
     *
     * @param localTarget what the records call this computer
     */
    public static Store open(Database database, InstantSource clock, Secrets secrets, String localTarget) {
        var store = new Store(database, clock, secrets, localTarget);
        try {
            database.prepare();
            if (store.read(tx -> tx.workspace().id()).isEmpty()) {
                store.update(tx -> tx.workspace().create());
            }
            // Two stores with one id would each take the other's servers for their own, or for orphans.
            store.read(tx -> tx.workspace().copiedTo())
                    .ifPresent(team -> store.refuseWrites("This store has been copied to " + team
                            + ", and can now only be read. Set `database` in settings.yaml to use the team's."));
        } catch (RuntimeException e) {
            database.close();
            throw e;
        }
        return store;
    }

    public String localTarget() {
        return localTarget;
    }

    /** Where it is, for people. */
    public String location() {
        return database.toString();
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

    /** Reads from one consistent snapshot. Inside a transaction it joins that one, and takes no second connection. */
    public <T extends @Nullable Object> T read(Function<Transaction, T> query) {
        return current.isBound() ? query.apply(current.get()) : transact(false, query);
    }

    /** Commits all of {@code change}, or none of it if it throws. */
    public <T extends @Nullable Object> T write(Function<Transaction, T> change) {
        requireWritable();
        T result;
        writeTurn.lock();
        try {
            result = transact(true, change);
        } finally {
            writeTurn.unlock();
        }
        commitListeners.forEach(Runnable::run);
        return result;
    }

    public void refuseWrites(String why) {
        whyReadOnly = why;
    }

    public void allowWrites() {
        whyReadOnly = null;
    }

    public Optional<String> whyReadOnly() {
        return Optional.ofNullable(whyReadOnly);
    }

    public void requireWritable() {
        String why = whyReadOnly;
        if (why != null) {
            throw new BadInputException(why);
        }
    }

    /** What is wrong with the database's own structure; empty if nothing. It may read all of it. */
    public Optional<String> damage() {
        return database.damage();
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
        database.close();
    }

    private <T extends @Nullable Object> T transact(boolean write, Function<Transaction, T> work) {
        return database.transact(write, handle -> {
            var tx = new Transaction(handle, now(), secrets, localTarget);
            T result = ScopedValue.where(current, tx).<T, RuntimeException>call(() -> work.apply(tx));
            tx.publishChanges();
            return result;
        });
    }
}
