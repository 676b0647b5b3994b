package dev.paddock.services.db;

import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.targets.TargetId;
import dev.paddock.services.io.Secrets;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The workspace's database, safe to share between threads and processes. A transaction does no other I/O, and
 * changes nothing outside the store, because it is run again after a deadlock.
 */
public final class Store implements AutoCloseable {
    private final Database database;
    private final InstantSource clock;
    private final Secrets secrets;
    private final String localTarget;
    private volatile @Nullable String whyReadOnly;
    private final ScopedValue<Transaction> current = ScopedValue.newInstance();
    private final List<Runnable> commitListeners = new CopyOnWriteArrayList<>();
    private final Set<Problem> unreadable = ConcurrentHashMap.newKeySet();

    private Store(Database database, InstantSource clock, Secrets secrets, String localTarget) {
        this.database = database;
        this.clock = clock;
        this.secrets = secrets;
        this.localTarget = localTarget;
    }

    /** A store in a file, which no other computer shares. */
    public static Store open(Path file, InstantSource clock, Secrets secrets) {
        return open(new Sqlite(file), clock, secrets, TargetId.LOCAL);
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
            if (store.read(tx -> new WorkspaceTable(tx).id()).isEmpty()) {
                store.update(tx -> new WorkspaceTable(tx).create());
            }
            // Two stores with one id would each take the other's servers for their own, or for orphans.
            store.read(tx -> new WorkspaceTable(tx).copiedTo())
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
        return read(tx -> new WorkspaceTable(tx).id()).orElseThrow();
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
        return current.isBound() ? query.apply(current.get()) : transact(Database.Access.READ, query);
    }

    /** Commits all of {@code change}, or none of it if it throws. */
    public <T extends @Nullable Object> T write(Function<Transaction, T> change) {
        requireWritable();
        T result = transact(Database.Access.WRITE, change);
        commitListeners.forEach(Runnable::run);
        return result;
    }

    /** For a heartbeat, which must not queue behind other writes of this process. It must take no lock. */
    public void updateUrgently(Consumer<Transaction> change) {
        requireWritable();
        transact(Database.Access.URGENT_WRITE, tx -> {
            change.accept(tx);
            return true;
        });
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

    private <T extends @Nullable Object> T transact(Database.Access access, Function<Transaction, T> work) {
        return database.transact(access, handle -> {
            var tx = new Transaction(this, handle, access != Database.Access.READ);
            T result = ScopedValue.where(current, tx).<T, RuntimeException>call(() -> work.apply(tx));
            tx.publishChanges();
            return result;
        });
    }

    /** The rows that this process has had to pass over so far. */
    public Set<Problem> unreadableRows() {
        return Set.copyOf(unreadable);
    }

    Database database() {
        return database;
    }

    public void reportUnreadable(UnreadableRowException row) {
        unreadable.add(row.problem());
    }
}
