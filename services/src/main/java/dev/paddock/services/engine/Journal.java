package dev.paddock.services.engine;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.logs.LogLine;
import dev.paddock.model.subject.Subject;
import dev.paddock.services.db.Store;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.logs.LogTable;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes about one subject. Under a lease, every write is refused from the moment that lease is lost. */
public final class Journal {
    /** An answer that is older may be from before a freeze. */
    private static final Duration FRESH = EngineTable.LEASE_TERM.dividedBy(6);

    private final Store store;
    private final LogTable.Origin origin;
    private final @Nullable Lease lease;
    /** Null unless lines are being held back. */
    private volatile @Nullable List<String> heldBack;

    private Journal(Store store, LogTable.Origin origin, @Nullable Lease lease) {
        this.store = store;
        this.origin = origin;
        this.lease = lease;
    }

    static Journal under(Lease lease, Store store, @Nullable String stage) {
        return new Journal(store, new LogTable.Origin(lease.subject(), lease.run(), stage, LogLine.ENGINE), lease);
    }

    /** For what happens outside any run. */
    public static Journal of(Subject subject, Store store, @Nullable String stage) {
        return new Journal(store, new LogTable.Origin(subject, null, stage, LogLine.ENGINE), null);
    }

    /** Under the same lease, into another subject's log. */
    public Journal about(Subject other) {
        return other.equals(subject())
                ? this
                : new Journal(store, new LogTable.Origin(other, null, null, LogLine.ENGINE), lease);
    }

    public Subject subject() {
        return origin.subject();
    }

    public LogTable.Origin origin() {
        return origin;
    }

    public Instant now() {
        return store.now();
    }

    public <T> T read(Function<Transaction, T> query) {
        return store.read(query);
    }

    /** @throws LeaseLostException with nothing written */
    public <T> T write(Function<Transaction, T> change) {
        return store.write(tx -> {
            tx.lock(subject());
            if (lease != null && !new LeaseTable(tx).holds(lease)) {
                throw new LeaseLostException(lease);
            }
            return change.apply(tx);
        });
    }

    /**
     * For the moment before a call that creates or removes something, which no target can fence.
     *
     * @throws LeaseLostException if this process has been frozen, and another has taken over meanwhile
     */
    public void confirmLease() {
        for (Instant asked = Instant.MIN; lease != null && asked.plus(FRESH).isBefore(now()); ) {
            asked = now();
            if (!read(tx -> new LeaseTable(tx).holds(lease))) {
                throw new LeaseLostException(lease);
            }
        }
    }

    public void update(Consumer<Transaction> change) {
        write(tx -> {
            change.accept(tx);
            return true;
        });
    }

    /** Keeps {@link #info} lines until the next {@link #log}, so that a look that changes nothing leaves no lines. */
    void holdBack() {
        heldBack = new CopyOnWriteArrayList<>();
    }

    public void info(String text) {
        List<String> held = heldBack;
        if (held == null) {
            update(tx -> log(tx, LogLine.Level.INFO, text));
        } else {
            held.add(text);
        }
    }

    /** For a stage that may be held after this point, and then comes here at every look. */
    public void warnOnce(String text) {
        update(tx -> {
            var said = new HashSet<String>();
            new LogTable(tx).scan(subject(), 1, new LogTable(tx).length(subject()), line -> said.add(line.text()));
            if (!said.contains(text)) {
                log(tx, LogLine.Level.WARN, text);
            }
        });
    }

    /** Logs as part of a larger change. */
    public void log(Transaction tx, LogLine.Level level, String text) {
        new LogTable(tx).append(origin, LogLine.Level.INFO, requireNonNullElse(heldBack, List.of()));
        heldBack = null;
        new LogTable(tx).append(origin, level, text.lines().toList());
    }
}
