package dev.paddock.services.stress;

import dev.paddock.model.latency.Sample;
import dev.paddock.model.latency.StressPlan;
import dev.paddock.model.prompt.Conversation;
import dev.paddock.services.conversations.BuiltIn;
import dev.paddock.services.inference.RequestFailedException;
import dev.paddock.services.inference.Responder;
import dev.paddock.services.inference.TokenUsage;
import dev.paddock.services.threads.Pause;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Sends one round of requests and times each. */
public final class StressRunner {
    private static final int MAX_BATCH = 500;

    private StressRunner() {}

    /**
     * @param onSamples gets results in batches on the calling thread, so that slow bookkeeping delays no request; if
     *     it throws, or the thread is interrupted, the requests in flight are abandoned
     * @return every sample, in the order of sending
     */
    public static List<Sample> run(
            Responder model, StressPlan plan, InstantSource clock, Consumer<List<Sample>> onSamples) {
        var results = new LinkedBlockingQueue<CompletableFuture<Sample>>();
        var next = new AtomicInteger();
        var samples = new ArrayList<Sample>();
        ExecutorService senders = Executors.newVirtualThreadPerTaskExecutor();
        try {
            for (int i = 0; i < Math.min(plan.concurrency(), plan.requests()); i++) {
                senders.execute(() -> {
                    try {
                        for (int request = next.incrementAndGet();
                                request <= plan.requests();
                                request = next.incrementAndGet()) {
                            Pause.checkCancelled();
                            results.add(CompletableFuture.completedFuture(send(model, request, plan.timeout(), clock)));
                        }
                    } catch (RuntimeException e) {
                        results.add(CompletableFuture.failedFuture(e));
                    }
                });
            }
            while (samples.size() < plan.requests()) {
                var arrived = new ArrayList<>(List.of(results.take()));
                results.drainTo(arrived, MAX_BATCH);
                List<Sample> batch =
                        arrived.stream().map(CompletableFuture::join).toList();
                samples.addAll(batch);
                onSamples.accept(batch);
            }
        } catch (InterruptedException e) {
            throw Pause.cancelled();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        } finally {
            senders.shutdownNow();
        }
        samples.sort(Comparator.comparingInt(Sample::request));
        return samples;
    }

    private static Sample send(Responder model, int request, Duration timeout, InstantSource clock) {
        Conversation conversation = BuiltIn.forStressRequest(request);
        Instant startedAt = clock.instant().truncatedTo(ChronoUnit.MILLIS);
        long start = System.nanoTime();
        try {
            TokenUsage usage = model.respond(conversation, timeout);
            return new Sample(
                    request,
                    startedAt,
                    secondsSince(start),
                    Sample.Outcome.OK,
                    HttpURLConnection.HTTP_OK,
                    null,
                    usage.prompt(),
                    usage.completion());
        } catch (RequestFailedException e) {
            return new Sample(
                    request, startedAt, secondsSince(start), e.outcome(), e.httpStatus(), e.getMessage(), null, null);
        }
    }

    private static double secondsSince(long startNanos) {
        return (System.nanoTime() - startNanos) / 1e9;
    }
}
