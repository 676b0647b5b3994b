package dev.paddock.services.load;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.load.LoadPlan;
import dev.paddock.model.load.Sample;
import dev.paddock.model.prompt.Conversation;
import dev.paddock.model.text.Units;
import dev.paddock.services.inference.Answer;
import dev.paddock.services.inference.RequestFailedException;
import dev.paddock.services.inference.Responder;
import dev.paddock.services.io.Pause;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The threads that send one round's requests and time each. They do nothing else, so that no bookkeeping delays a request. */
final class Senders implements AutoCloseable {
    /** With an arrival rate nothing else bounds them. The round then stops and says so, since a cap would hide the queue. */
    private static final int MAX_IN_FLIGHT = 10_000;

    private final Responder model;
    private final LoadPlan plan;
    private final Prompts prompts;
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final Queue<Sample> results = new ConcurrentLinkedQueue<>();
    private final CompletableFuture<Boolean> finished = new CompletableFuture<>();
    private final AtomicInteger busy = new AtomicInteger();
    private final AtomicInteger numbers;
    private final Instant origin;
    private final long originNanos = System.nanoTime();

    /** Set by the first request that counts. */
    private volatile @Nullable Long beganNanos;

    private volatile @Nullable String stopped;
    private @Nullable Thread scheduler;

    Senders(Responder model, LoadPlan plan, Prompts prompts, Instant now) {
        this.model = model;
        this.plan = plan;
        this.prompts = prompts;
        this.origin = now;
        this.numbers = new AtomicInteger(-plan.warmUp());
    }

    void start() {
        busy.incrementAndGet();
        if (plan.rate() == null) {
            for (int i = 0; i < plan.concurrency(); i++) {
                spawn(this::sendInTurn);
            }
            leave();
        } else {
            // A platform thread keeps time even while the virtual ones are all busy.
            scheduler = Thread.ofPlatform().daemon().name("arrivals").start(() -> work(this::schedule));
        }
    }

    /** @return whether the last request has ended */
    boolean await(Duration patience) {
        try {
            return finished.get(patience.toNanos(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException e) {
            return false;
        } catch (InterruptedException e) {
            throw Pause.cancelled();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e.getCause());
        }
    }

    /** Up to so many of the results that have not been taken yet. */
    List<Sample> take(int most) {
        return Stream.generate(results::poll)
                .limit(most)
                .takeWhile(Objects::nonNull)
                .toList();
    }

    /** Sends no more, but lets the requests in flight end. */
    void stop(String why) {
        if (stopped == null) {
            stopped = why;
        }
    }

    @Nullable
    String stopped() {
        return stopped;
    }

    @Override
    public void close() {
        abandon();
    }

    /** Ends the requests in flight. */
    void abandon() {
        Optional.ofNullable(scheduler).ifPresent(Thread::interrupt);
        threads.shutdownNow();
    }

    private void sendInTurn() {
        for (int request = numbers.incrementAndGet();
                wanted(request, System.nanoTime());
                request = numbers.incrementAndGet()) {
            send(request, null);
        }
    }

    private void schedule() {
        long start = System.nanoTime();
        for (double seconds = 0; ; seconds += plan.gap(ThreadLocalRandom.current())) {
            long due = start + Math.round(seconds * 1e9);
            int request = numbers.incrementAndGet();
            if (busy.get() > MAX_IN_FLIGHT) {
                stop("It stopped sending when " + Units.number(MAX_IN_FLIGHT)
                        + " requests were in flight: this rate is beyond the server.");
            }
            if (!wanted(request, due)) {
                return;
            }
            for (long wait = due - System.nanoTime(); wait > 0; wait = due - System.nanoTime()) {
                Pause.checkCancelled();
                LockSupport.parkNanos(wait);
            }
            spawn(() -> send(request, due));
        }
    }

    /** @param request below 1 for the warm-up */
    private boolean wanted(int request, long startNanos) {
        Pause.checkCancelled();
        if (request == 1) {
            beganNanos = startNanos;
        }
        Long began = beganNanos;
        if (plan.durationS() != null && began != null && startNanos - began >= plan.durationS() * 1e9) {
            return false;
        }
        if (request > LoadPlan.MAX_REQUESTS && plan.requests() == null) {
            stop("It stopped at the limit of " + Units.count(LoadPlan.MAX_REQUESTS, "request") + ".");
        }
        return stopped == null && request <= requireNonNullElse(plan.requests(), Integer.MAX_VALUE);
    }

    /** @param dueNanos with an arrival rate. Timing from then keeps a slow client from hiding a slow server. */
    private void send(int request, @Nullable Long dueNanos) {
        Conversation conversation = prompts.conversation(request + plan.warmUp());
        String tag = prompts.tag();
        long sent = System.nanoTime();
        long start = dueNanos == null ? sent : dueNanos;
        Instant startedAt = origin.plusNanos(start - originNanos).truncatedTo(ChronoUnit.MILLIS);
        Double lag = dueNanos == null ? null : (sent - start) / 1e9;
        Sample sample;
        try {
            Answer answer = model.respond(tag, conversation, plan);

            sample = new Sample(
                    request,
                    startedAt,
                    (answer.endNanos() - start) / 1e9,
                    Sample.Outcome.OK,
                    HttpURLConnection.HTTP_OK,
                    null,
                    answer.usage().prompt(),
                    answer.usage().completion(),
                    new Sample.Timings(
                                    since(start, answer.firstTokenNanos()),
                                    since(start, answer.firstAnswerNanos()),
                                    answer.interTokenSeconds(),
                                    lag)
                            .orNull());
        } catch (RequestFailedException e) {
            sample = new Sample(
                    request,
                    startedAt,
                    (System.nanoTime() - start) / 1e9,
                    e.outcome(),
                    e.httpStatus(),
                    e.getMessage(),
                    null,
                    null,
                    new Sample.Timings(null, null, null, lag).orNull());
        }
        if (request > 0) {
            results.add(sample);
        }
    }

    private static @Nullable Double since(long startNanos, @Nullable Long nanos) {
        return nanos == null ? null : (nanos - startNanos) / 1e9;
    }

    private void spawn(Runnable task) {
        busy.incrementAndGet();
        threads.execute(() -> work(task));
    }

    private void work(Runnable task) {
        try {
            task.run();
        } catch (RuntimeException | Error e) {
            finished.completeExceptionally(e);
        } finally {
            leave();
        }
    }

    private void leave() {
        if (busy.decrementAndGet() == 0) {
            finished.complete(true);
        }
    }
}
