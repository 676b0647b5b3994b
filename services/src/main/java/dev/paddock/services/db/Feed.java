package dev.paddock.services.db;

import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.io.Pause;
import dev.paddock.services.io.Repeater;
import java.time.Duration;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Tells a listener which submissions have changed, whichever process changed them. No commit is ever skipped. A change
 * to something else, such as the battles, comes as an empty set.
 */
public final class Feed implements AutoCloseable {
    private static final Duration INTERVAL = Duration.ofMillis(400);

    /** Keeps a burst of commits from making every screen read and draw again for each. */
    private static final Duration BREATHER = Duration.ofMillis(100);

    private final Store store;
    private final Consumer<Set<SubmissionId>> listener;
    private final Repeater poller = new Repeater("feed", INTERVAL, () -> {
        poll();
        Pause.of(BREATHER);
    });
    private long seen;

    /** @param listener hears of what is committed from now on, on the feed's thread, and must not block */
    public Feed(Store store, Consumer<Set<SubmissionId>> listener) {
        this.listener = listener;
        this.store = store;
        this.seen = store.read(tx -> tx.workspace().lastChange());
        store.afterCommit(poller::wake);
    }

    public void start() {
        poller.start();
    }

    /** Delivers everything committed since the last call, as one batch. */
    public synchronized void poll() {
        if (store.read(tx -> tx.workspace().lastChange()) == seen) {
            return;
        }
        record Batch(long upTo, Set<SubmissionId> ids) {}
        Batch batch = store.read(
                tx -> new Batch(tx.workspace().lastChange(), tx.search().changedAfter(seen)));
        seen = batch.upTo();
        listener.accept(batch.ids());
    }

    @Override
    public void close() {
        poller.close();
    }
}
