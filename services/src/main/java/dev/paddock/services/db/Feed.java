package dev.paddock.services.db;

import dev.paddock.services.io.Pause;
import dev.paddock.services.io.Repeater;
import java.time.Duration;
import java.util.function.Consumer;

/** Tells a listener what has changed, whichever process changed it. No commit is ever skipped. */
public final class Feed implements AutoCloseable {
    private static final Duration INTERVAL = Duration.ofMillis(400);

    /** Keeps a burst of commits from making every screen read and draw again for each. */
    private static final Duration BREATHER = Duration.ofMillis(100);

    private record Batch(ChangeTable.Position position, long pruned, ChangeSet changes) {}

    private final Store store;
    private final Consumer<ChangeSet> listener;
    private final Repeater poller = new Repeater("feed", INTERVAL, () -> {
        poll();
        Pause.of(BREATHER);
    });

    /** Guarded by this. */
    private Batch last;

    /** @param listener hears of what is committed from now on, on the feed's thread, and must not block */
    public Feed(Store store, Consumer<ChangeSet> listener) {
        this.listener = listener;
        this.store = store;
        this.last = store.read(
                tx -> new Batch(tx.database().position(tx.sql()), new ChangeTable(tx).prunedStamp(), ChangeSet.NONE));
        store.afterCommit(poller::wake);
    }

    public void start() {
        poller.start();
    }

    /** Delivers everything committed since the last call, as one batch. */
    public synchronized void poll() {
        Batch before = last;
        last = store.read(tx -> next(tx, before));
        if (!last.changes().equals(ChangeSet.NONE)) {
            listener.accept(last.changes());
        }
    }

    @Override
    public void close() {
        poller.close();
    }

    private static Batch next(Transaction tx, Batch before) {
        ChangeTable.Position position = tx.database().position(tx.sql());
        if (position.equals(before.position())) {
            return new Batch(position, before.pruned(), ChangeSet.NONE);
        }
        var changes = new ChangeTable(tx);
        long pruned = changes.prunedStamp();
        boolean missed =
                pruned != before.pruned() && pruned >= before.position().oldestUnseen();
        return new Batch(position, pruned, new ChangeSet(changes.between(before.position(), position), missed));
    }
}
