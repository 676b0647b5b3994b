package dev.paddock.services.routing;

import dev.paddock.model.endpoint.ChatRequest;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.evaluation.Evaluator;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.services.db.Store;
import dev.paddock.services.inference.Address;
import dev.paddock.services.inference.EvaluatorServer;
import dev.paddock.services.inference.Generation;
import dev.paddock.services.inference.RequestFailedException;
import dev.paddock.services.inference.ServedModel;
import dev.paddock.services.targets.Target;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One serving submission as a router knows it: its replicas, and the requests that it has in hand. */
final class Backend {
    /** An address that is older is looked up again beside the request, and one that is much older before it. */
    private static final Duration FRESH = Duration.ofSeconds(2);

    private static final Duration TRUSTED = Duration.ofSeconds(10);

    /** For this long after it could not be reached, a replica is tried last. */
    private static final Duration SHUNNED = Duration.ofSeconds(1);

    /** A stress check's limit is for one request at a time, and callers also queue. */
    private static final Duration LEAST_TIMEOUT = Duration.ofSeconds(60);

    private static final int CLOSED = -1;

    /** What it was made from. A change in any of it takes a new one. */
    record Source(Spec spec, Target target, @Nullable Evaluator reward) {}

    final Submission submission;
    final Source source;

    /** Whether the engine that monitors it has found it down. */
    volatile boolean notAnswering;

    private final Store store;
    private final Duration timeout;
    private final AtomicInteger inHand = new AtomicInteger();
    private final ReentrantLock lookUp = new ReentrantLock();
    private volatile List<Replica> replicas = List.of();
    private volatile Instant lookedUp = Instant.MIN;

    Backend(Store store, Submission submission, Source source) {
        this.store = store;
        this.submission = submission;
        this.source = source;
        timeout = Collections.max(List.of(
                LEAST_TIMEOUT, source.target().stressPlan(submission.spec()).timeout()));
    }

    /** False once it has been closed. Otherwise {@link #leave} must follow. */
    boolean enter() {
        return inHand.updateAndGet(count -> count == CLOSED ? CLOSED : count + 1) != CLOSED;
    }

    void leave() {
        inHand.decrementAndGet();
    }

    /** After this has been true, no request can begin. */
    boolean closeIfIdle() {
        return inHand.updateAndGet(count -> count == 0 ? CLOSED : count) == CLOSED;
    }

    boolean seemsDown(Instant now) {
        return notAnswering
                || (!replicas.isEmpty() && replicas.stream().allMatch(replica -> replica.shunnedUntil.isAfter(now)));
    }

    /**
     * The least busy first.
     *
     * @param afresh whether the addresses that it has are in doubt
     */
    List<Replica> replicas(Instant now, boolean afresh) {
        if (afresh || replicas.isEmpty() || lookedUp.isBefore(now.minus(TRUSTED))) {
            lookUp(now);
        } else {
            keepFresh(now);
        }
        List<Replica> known = replicas;
        if (known.size() < 2) {
            return known;
        }
        // The counts move while they are sorted, so each is read once. Ties are broken at random.
        return known.stream()
                .map(replica -> Map.entry(
                        replica,
                        (replica.shunnedUntil.isAfter(now) ? 1e9 : 0)
                                + replica.inHand.get()
                                + ThreadLocalRandom.current().nextDouble()))
                .sorted(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .toList();
    }

    void keepFresh(Instant now) {
        if (lookedUp.isBefore(now.minus(FRESH))) {
            lookedUp = now;
            Thread.startVirtualThread(() -> lookUp(now));
        }
    }

    /** A cluster that cannot be asked may well be serving, so what is known stays. Only a request that has nothing to go by waits for another's look. */
    private void lookUp(Instant now) {
        if (replicas.isEmpty()) {
            lookUp.lock();
        } else if (!lookUp.tryLock()) {
            return;
        }
        try {
            Map<String, Replica> known =
                    replicas.stream().collect(Collectors.toMap(replica -> replica.url, replica -> replica));
            replicas = source
                    .target()
                    .servers()
                    .replicas(submission.deploymentName().value())
                    .stream()
                    .map(address ->
                            known.containsKey(address.dial()) ? known.get(address.dial()) : new Replica(address))
                    .toList();
        } catch (StageException | BadInputException | UncheckedIOException _) {
            // The monitor tells of the outage.
        } finally {
            lookedUp = now;
            lookUp.unlock();
        }
    }

    final class Replica {
        private final String url;
        private final ServedModel model;
        private final AtomicInteger inHand = new AtomicInteger();
        private volatile Instant shunnedUntil = Instant.MIN;

        private Replica(Address address) {
            url = address.dial();
            model = new ServedModel(
                    address,
                    submission,
                    source.reward() == null ? null : new EvaluatorServer(source.reward(), store.secrets()));
        }

        Generation serve(ChatRequest request, @Nullable Consumer<String> pieces) {
            inHand.incrementAndGet();
            try {
                return model.serve(
                        request.conversation(),
                        request.overrides().over(submission.spec().generationParams()),
                        timeout,
                        pieces);
            } catch (RequestFailedException e) {
                if (e.httpStatus() == null) {
                    shunnedUntil = store.now().plus(SHUNNED);
                }
                throw e;
            } finally {
                inHand.decrementAndGet();
            }
        }
    }
}
