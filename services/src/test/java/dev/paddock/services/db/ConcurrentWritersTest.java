package dev.paddock.services.db;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.paddock.model.history.Activity;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.subject.Topic;
import dev.paddock.model.submission.Action;
import dev.paddock.model.submission.Status;
import dev.paddock.services.history.EventTable;
import dev.paddock.services.submission.SubmissionTable;
import dev.paddock.services.testing.Pages;
import dev.paddock.services.testing.ServicesTest;
import dev.paddock.services.testing.TestPostgres;
import dev.paddock.services.testing.TestWorkspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.function.Consumer;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** SQLite has one writer at a time, so these need PostgreSQL. */
@EnabledIfEnvironmentVariable(named = TestPostgres.ADDRESS, matches = ".+")
class ConcurrentWritersTest extends ServicesTest {
    /** Another process's write, which has done its work and has not committed. */
    private final class SlowWrite implements AutoCloseable {
        private final Store store = fixture.openStore();
        private final CompletableFuture<Void> release = new CompletableFuture<>();
        private final CompletableFuture<Void> done;

        SlowWrite(Consumer<Transaction> change) {
            var changed = new CompletableFuture<Void>();
            done = CompletableFuture.runAsync(
                    () -> store.update(tx -> {
                        change.accept(tx);
                        changed.complete(null);
                        release.join();
                    }),
                    Thread::startVirtualThread);
            CompletableFuture.anyOf(changed, done).join();
        }

        @Override
        public void close() {
            release.complete(null);
            try (store) {
                done.join();
            }
        }
    }

    private boolean someoneWaits() {
        return TestPostgres.jdbi(fixture.postgres)
                .withHandle(sql -> sql.select("SELECT count(*) > 0 FROM pg_locks WHERE NOT granted")
                        .mapTo(boolean.class)
                        .one());
    }

    @Test
    void aSlowWriteHoldsUpNothingButItsOwnSubmission() {
        fixture.startEngine();
        SubmissionId held = fixture.deploy();
        CompletableFuture<?> action;

        try (var _ = new SlowWrite(tx -> new SubmissionTable(tx).setStatus(held, Status.TORNDOWN, null, "lee", ""))) {
            SubmissionId other = fixture.deploy();
            fixture.act(Action.PROTECT, other);
            fixture.importCounts(held + "," + other + ",3,1");
            fixture.services.pages().text(Pages.text("failed"));
            action = CompletableFuture.runAsync(() -> fixture.act(Action.PROTECT, held), Thread::startVirtualThread);
            TestWorkspace.eventually().until(this::someoneWaits);
        }

        assertThatThrownBy(action::join)
                .as("it is judged on what the slow write left")
                .hasMessageContaining("torn");
    }

    @Test
    void theFeedMissesNoCommitThatALaterOneHasOvertaken() {
        SubmissionId slow = fixture.submit();
        SubmissionId quick = fixture.submit();
        var batches = new ArrayList<Set<SubmissionId>>();

        try (var feed = new Feed(fixture.store, changed -> batches.add(changed.submissions(Topic.STATE)))) {
            try (var _ = new SlowWrite(tx -> new SubmissionTable(tx).setP50(slow, 1))) {
                fixture.store.update(tx -> new SubmissionTable(tx).setP50(quick, 1));
                feed.poll();
            }
            feed.poll();
            feed.poll();
        }

        assertThat(batches).containsExactly(Set.of(quick), Set.of(slow));
    }

    @Test
    void writersThatDeadlockBothCommit() {
        var bothHoldOne = new Phaser(2);
        var _ = Stream.of(List.of("a", "b"), List.of("b", "a"))
                .gather(Gatherers.mapConcurrent(
                        2,
                        order -> fixture.store.write(tx -> {
                            tx.lock(order.getFirst());
                            if (bothHoldOne.getPhase() == 0) {
                                bothHoldOne.arriveAndAwaitAdvance();
                            }
                            tx.lock(order.getLast());
                            new EventTable(tx).add("lee", "note", null, order.getFirst());
                            return true;
                        })))
                .toList();

        assertThat(fixture.services.history().activity(new Activity.Filter("note", Activity.Who.ANYONE, null), 9))
                .map(Activity::reason)
                .containsExactlyInAnyOrder("a", "b");
    }
}
