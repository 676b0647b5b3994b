package dev.paddock.services.targets.kubernetes.client;

import dev.paddock.model.engine.StageException;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Keeps a client for one context that is signed in, through changes of the kubeconfig and of the credential. */
final class Connector implements AutoCloseable {
    /** Other tools rewrite the kubeconfig at any time, and requests under way should not fail for that. */
    private static final Duration RETIREMENT = Duration.ofMinutes(1);

    record Connection(KubernetesClient client, Credential credential) {}

    private record Loaded(List<String> version, KubeContext context, CredentialProvider credentials) {}

    private final Kubeconfig kubeconfig;
    private final String context;
    private final String namespace;
    private final Map<String, String> environment;
    private final InstantSource clock;

    private final Lock connecting = new ReentrantLock();
    private volatile @Nullable Loaded loaded;
    private volatile @Nullable Connection connection;
    private volatile boolean closed;

    /** Guarded by connecting. */
    private boolean clientOutdated;

    /** The current client's own, so that a retired one never sends another cluster's token. Guarded by connecting. */
    private AtomicReference<@Nullable String> token = new AtomicReference<>();

    Connector(
            Kubeconfig kubeconfig,
            String context,
            String namespace,
            Map<String, String> environment,
            InstantSource clock) {
        this.kubeconfig = kubeconfig;
        this.context = context;
        this.namespace = namespace;
        this.environment = environment;
        this.clock = clock;
    }

    /**
     * @param refused a credential that the cluster has just refused
     * @param patience how long to wait for a sign-in helper
     */
    Connection connect(@Nullable Credential refused, Duration patience) throws InterruptedException {
        connecting.lockInterruptibly();
        try {
            if (closed) {
                throw new IllegalStateException("closed");
            }
            Loaded now = load();
            if (refused != null) {
                now.credentials().forget(refused);
            }
            Credential credential = now.credentials().credential(patience);
            Connection before = connection;
            KubernetesClient client;
            if (before != null
                    && !clientOutdated
                    && Objects.equals(before.credential().certificate(), credential.certificate())) {
                client = before.client();
            } else {
                var own = new AtomicReference<@Nullable String>();
                client = new ClientFactory(now.context(), environment).create(namespace, credential, own::get);
                token = own;
                clientOutdated = false;
                if (before != null) {
                    CompletableFuture.delayedExecutor(RETIREMENT.toSeconds(), TimeUnit.SECONDS)
                            .execute(before.client()::close);
                }
            }
            var made = new Connection(client, credential);
            token.set(credential.token());
            connection = made;
            return made;
        } finally {
            connecting.unlock();
        }
    }

    boolean isClosed() {
        return closed;
    }

    @Override
    public void close() {
        closed = true;
        Optional.ofNullable(loaded).ifPresent(last -> last.credentials().close());
        Optional.ofNullable(connection).ifPresent(last -> last.client().close());
    }

    private Loaded load() {
        Loaded before = loaded;
        List<String> version = kubeconfig.version();
        if (before != null && before.version().equals(version)) {
            return before;
        }
        KubeContext read;
        try {
            read = kubeconfig.context(context);
        } catch (Kubeconfig.UnusableException e) {
            throw StageException.blocked(
                    "The kubeconfig cannot be used: " + e.why + ".", "Correct it, or change the target's kubeconfig.");
        }
        if (before != null) {
            before.credentials().close();
        }
        var now = new Loaded(version, read, new CredentialProvider(read, environment, clock));
        loaded = now;
        clientOutdated = true;
        return now;
    }
}
