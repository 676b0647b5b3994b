package dev.paddock.services.kubernetes;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.problem.Problem;
import dev.paddock.model.run.Outcome;
import dev.paddock.model.run.SetbackException;
import dev.paddock.services.targets.Outage;
import dev.paddock.services.threads.Pause;
import io.fabric8.kubernetes.api.model.ListOptionsBuilder;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Calls to one cluster. Each has a deadline, ends when its thread is interrupted, and fails only with a
 * {@link SetbackException}. Safe to share between threads.
 */
public final class Api implements AutoCloseable {
    /** Also ends the wait for a sign-in helper, which fabric8 runs with no limit. */
    private static final Duration DEADLINE = Duration.ofSeconds(30);

    private final Path kubeconfig;
    private final String context;
    private final String namespace;
    private final Refusals reads;
    /** Kept apart, because behind a dead webhook every write fails for good while every read succeeds. */
    private final Refusals writes;

    private final Lock connecting = new ReentrantLock();
    private volatile @Nullable KubernetesClient client;
    private volatile List<Long> kubeconfigVersion = List.of();

    private volatile boolean closed;

    public Api(Path kubeconfig, String context, String namespace, InstantSource clock) {
        this.kubeconfig = kubeconfig;
        this.context = context;
        this.namespace = namespace;
        this.reads = new Refusals(context, namespace, new Outage(clock));
        this.writes = new Refusals(context, namespace, new Outage(clock));
    }

    public String namespace() {
        return namespace;
    }

    public void ping() {
        call(client -> client.pods().list(new ListOptionsBuilder().withLimit(1L).build()));
    }

    public <T> T call(Function<KubernetesClient, T> request) {
        return this.<T>unless(Set.of(), connected -> request.apply(connected)).orElseThrow();
    }

    /** Empty if the request gives null, or the cluster answers with one of these HTTP statuses. */
    public <T> Optional<T> unless(Set<Integer> statuses, Function<KubernetesClient, @Nullable T> request) {
        return send(reads, statuses, request);
    }

    /** @param harmless the HTTP statuses that mean it is done already */
    public void write(Set<Integer> harmless, Function<KubernetesClient, @Nullable Object> request) {
        this.<Object>send(writes, harmless, request);
    }

    private <T> Optional<T> send(
            Refusals refusals, Set<Integer> statuses, Function<KubernetesClient, @Nullable T> request) {
        var task = new FutureTask<Optional<T>>(() -> Optional.ofNullable(request.apply(client())));
        Thread.ofVirtual().name("kubernetes-call").start(task);
        try {
            Optional<T> result = task.get(DEADLINE.toSeconds(), TimeUnit.SECONDS);
            refusals.answered();
            return result;
        } catch (InterruptedException e) {
            throw Pause.cancelled();
        } catch (TimeoutException e) {
            throw refusals.silence(DEADLINE);
        } catch (ExecutionException e) {
            Throwable failure = requireNonNullElse(e.getCause(), e);
            if (closed) {
                throw replaced();
            }
            if (failure instanceof KubernetesClientException refusal && statuses.contains(refusal.getCode())) {
                return Optional.empty();
            }
            if (Refusals.signedOut(failure)) {
                // The next client is a new one, in case the sign-in helper issues certificates.
                kubeconfigVersion = List.of();
            }
            throw refusals.explain(failure);
        } finally {
            task.cancel(true);
        }
    }

    @Override
    public void close() {
        closed = true;
        Optional.ofNullable(client).ifPresent(KubernetesClient::close);
    }

    /** Made anew when the kubeconfig changes, because fabric8 renews tokens but not certificates or addresses. */
    private KubernetesClient client() throws InterruptedException {
        connecting.lockInterruptibly();
        try {
            if (closed) {
                throw replaced();
            }
            var version = List.of(
                    kubeconfig.toFile().lastModified(), kubeconfig.toFile().length());
            KubernetesClient current = client;
            if (current == null || !version.equals(kubeconfigVersion)) {
                Config config = Kubeconfig.load(kubeconfig, context);
                config.setNamespace(namespace);
                config.setUserAgent("paddock");
                // The engine tries again by itself, and meanwhile tells the user why it waits.
                config.setRequestRetryBackoffLimit(1);
                config.setWatchReconnectLimit(0);
                KubernetesClient previous = current;
                current = new KubernetesClientBuilder().withConfig(config).build();
                client = current;
                kubeconfigVersion = version;
                if (previous != null) {
                    retire(previous);
                }
            }
            return current;
        } finally {
            connecting.unlock();
        }
    }

    /** Other tools rewrite the kubeconfig at any time, and requests under way should not fail for that. */
    private static void retire(KubernetesClient previous) {
        CompletableFuture.delayedExecutor(2 * DEADLINE.toSeconds(), TimeUnit.SECONDS)
                .execute(previous::close);
    }

    private static SetbackException replaced() {
        return new SetbackException(new Outcome.Waiting(
                new Problem("The target's settings have just changed.", "It continues with the new ones.")));
    }
}
