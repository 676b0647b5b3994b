package dev.paddock.services.targets.kubernetes.client;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.problem.Problem;
import dev.paddock.services.io.Pause;
import dev.paddock.services.targets.Outage;
import io.fabric8.kubernetes.api.model.ListOptionsBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Calls to one cluster. Each has a deadline, ends when its thread is interrupted, and fails only with a
 * {@link StageException}. Safe to share between threads.
 */
public final class Api implements AutoCloseable {
    private static final Duration DEADLINE = Duration.ofSeconds(30);

    /** Within the deadline, so that it is the helper that is blamed. */
    private static final Duration SIGN_IN_PATIENCE = Duration.ofSeconds(25);

    private final Connector connector;
    private final String namespace;
    private final Refusals reads;
    /** Kept apart, because behind a dead webhook every write fails for good while every read succeeds. */
    private final Refusals writes;

    /** @param environment for a sign-in helper, and where a proxy is named */
    public Api(
            Kubeconfig kubeconfig,
            String context,
            String namespace,
            Map<String, String> environment,
            InstantSource clock) {
        this.connector = new Connector(kubeconfig, context, namespace, environment, clock);
        this.namespace = namespace;
        String kubectl = (kubeconfig.equals(Kubeconfig.defaults(environment))
                        ? ""
                        : "KUBECONFIG="
                                + kubeconfig.files().stream()
                                        .map(Path::toString)
                                        .collect(joining(File.pathSeparator)) + " ")
                + "kubectl --context " + context;
        this.reads = new Refusals(kubectl, context, namespace, new Outage(clock));
        this.writes = new Refusals(kubectl, context, namespace, new Outage(clock));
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
        var task = new FutureTask<Optional<T>>(() -> signedIn(request));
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
            if (connector.isClosed()) {
                throw replaced();
            }
            if (failure instanceof KubernetesClientException refusal && statuses.contains(refusal.getCode())) {
                return Optional.empty();
            }

            throw refusals.explain(failure);
        } finally {
            task.cancel(true);
        }
    }

    @Override
    public void close() {
        connector.close();
    }

    /** A request that was refused for its credential has done nothing, and so can be sent again with a new one. */
    private <T> Optional<T> signedIn(Function<KubernetesClient, @Nullable T> request) throws InterruptedException {
        Connector.Connection connection = connector.connect(null, SIGN_IN_PATIENCE);
        try {
            return Optional.ofNullable(request.apply(connection.client()));
        } catch (KubernetesClientException e) {
            if (!Refusals.signedOut(e)) {
                throw e;
            }
            return Optional.ofNullable(request.apply(
                    connector.connect(connection.credential(), SIGN_IN_PATIENCE).client()));
        }
    }

    private static StageException replaced() {
        return new StageException(new Outcome.Waiting(
                new Problem("The target's settings have just changed.", "It continues with the new ones.")));
    }
}
