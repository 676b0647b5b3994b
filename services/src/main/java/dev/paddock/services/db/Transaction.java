package dev.paddock.services.db;

import dev.paddock.model.subject.Subject;
import dev.paddock.model.subject.Topic;
import dev.paddock.services.io.Secrets;
import java.time.Instant;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jdbi.v3.core.Handle;

/**
 * One read or write of the store, which a feature's tables are made with. It belongs to one thread, and ends with the
 * call that was given it.
 *
 * <p>A read sees one snapshot. On PostgreSQL a write sees other writers' commits as they come, so what it decides by
 * must be locked first. The tables do that themselves: reading or changing one subject takes its lock.
 */
public final class Transaction {
    private final Store store;
    private final Handle sql;
    private final boolean writes;
    private final Instant now;
    private final Set<ChangeSet.Entry> changes;
    private final Set<String> locks;

    Transaction(Store store, Handle sql, boolean writes) {
        this(store, sql, writes, store.now(), new HashSet<>(), new HashSet<>());
    }

    private Transaction(
            Store store, Handle sql, boolean writes, Instant now, Set<ChangeSet.Entry> changes, Set<String> locks) {
        this.store = store;
        this.sql = sql;
        this.writes = writes;
        this.now = now;
        this.changes = changes;
        this.locks = locks;
    }

    /** It binds and maps times, ids and enums as {@link Columns} says. */
    public Handle sql() {
        return sql;
    }

    public Instant now() {
        return now;
    }

    public Secrets secrets() {
        return store.secrets();
    }

    /** What the records call this computer. */
    public String localTarget() {
        return store.localTarget();
    }

    /** The same transaction, writing as if at another time. */
    public Transaction at(Instant time) {
        return new Transaction(store, sql, writes, time, changes, locks);
    }

    public void lock(Subject subject) {
        lock(subject.key());
    }

    /** Waits for other writers of the same thing, and holds them off until this one ends. A read takes no lock. */
    public void lock(String name) {
        lockAll(List.of(name));
    }

    /** In one round trip, and in an order that all writers share. */
    public void lockAll(Collection<String> names) {
        List<String> missing = missing(names);
        if (!missing.isEmpty()) {
            database().lock(sql, missing, false);
            locks.addAll(missing);
        }
    }

    /** Holds off only those that take the lock for themselves. */
    public void lockShared(String name) {
        if (!missing(List.of(name)).isEmpty() && locks.add("shared " + name)) {
            database().lock(sql, List.of(name), true);
        }
    }

    /** For work that can as well be left to whoever has the lock. */
    public boolean tryLock(String name) {
        return tryLockAll(List.of(name)).contains(name);
    }

    /** @return every lock that it holds now */
    public Set<String> tryLockAll(Collection<String> names) {
        locks.addAll(database().tryLock(sql, missing(names)));
        return Set.copyOf(locks);
    }

    /** Tells the {@link Feed} of a change, once this is committed. */
    public void changed(Topic topic, Subject subject) {
        changes.add(new ChangeSet.Entry(topic, subject));
    }

    /** The same for a change that belongs to no one subject. */
    public void changed(Topic topic) {
        changes.add(new ChangeSet.Entry(topic, null));
    }

    /** An SQL expression for the next {@code id} of a table. Ids rise for as long as one lock is held. */
    public String nextId(String table) {
        return database().nextId(table);
    }

    /** Rising ids, which must be inserted before more are asked for. */
    public List<Long> reserveIds(String table, int count) {
        return database().reserveIds(sql, table, count);
    }

    /** For one of many rows. Empty if its JSON cannot be read, which the user is then told. */
    public <T> Optional<T> ifReadable(Supplier<T> row) {
        try {
            return Optional.of(row.get());
        } catch (UnreadableRowException e) {
            store.reportUnreadable(e);
            return Optional.empty();
        }
    }

    Database database() {
        return store.database();
    }

    void publishChanges() {
        if (!changes.isEmpty()) {
            new ChangeTable(this).append(changes);
        }
    }

    private List<String> missing(Collection<String> names) {
        return writes
                ? names.stream()
                        .filter(name -> !locks.contains(name))
                        .distinct()
                        .sorted()
                        .toList()
                : List.of();
    }
}
