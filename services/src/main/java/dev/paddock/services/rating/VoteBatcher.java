package dev.paddock.services.rating;

import dev.paddock.model.rating.Vote;
import dev.paddock.services.db.Store;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Stores votes that arrive together in one transaction, since a commit costs far more than a vote. */
final class VoteBatcher {
    private static final int MOST_AT_ONCE = 400;

    private record Waiting(Vote vote, CompletableFuture<Optional<Vote.Receipt>> receipt) {}

    private final Store store;
    private final Queue<Waiting> waiting = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean counting = new AtomicBoolean();

    VoteBatcher(Store store) {
        this.store = store;
    }

    /** Returns once the vote is committed. Empty if its pair or one of its models is unknown. */
    Optional<Vote.Receipt> cast(Vote vote) {
        var mine = new Waiting(vote, new CompletableFuture<>());
        waiting.add(mine);
        startCounting();
        try {
            return mine.receipt().join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    private void startCounting() {
        if (!waiting.isEmpty() && counting.compareAndSet(false, true)) {
            Thread.startVirtualThread(() -> {
                count(Stream.generate(waiting::poll)
                        .limit(MOST_AT_ONCE)
                        .takeWhile(Objects::nonNull)
                        .toList());
                counting.set(false);
                startCounting();
            });
        }
    }

    private void count(List<Waiting> batch) {
        try {
            List<Optional<Vote.Receipt>> receipts = store.write(tx ->
                    new VoteTable(tx).cast(batch.stream().map(Waiting::vote).toList()));
            IntStream.range(0, batch.size()).forEach(i -> batch.get(i).receipt().complete(receipts.get(i)));
        } catch (RuntimeException | Error e) {
            batch.forEach(each -> each.receipt().completeExceptionally(e));
        }
    }
}
