package dev.paddock.services.targets.kubernetes.client;

import dev.paddock.model.engine.StageException;
import dev.paddock.services.io.Pause;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One kind's objects in a namespace, kept current by a list and a watch that every reader shares. It starts with its
 * first reader. A watch can go silent with no error, so each lasts only a minute, and the next reader lists again.
 */
public final class Informer implements AutoCloseable {
    private static final Duration WATCH_TERM = Duration.ofMinutes(1);
    /** How long a plain list, or a failure, stands for everyone. */
    private static final Duration LIST_TERM = Duration.ofSeconds(2);

    private static final String INDEX = "key";

    private record View(
            Function<String, List<? extends HasMetadata>> byKey,
            Instant until,
            @Nullable SharedIndexInformer<?> watch) {
        boolean current(Instant now) {
            return now.isBefore(until) && (watch == null || isWatching(watch));
        }

        private static boolean isWatching(SharedIndexInformer<?> watch) {
            try {
                return watch.isWatching();
            } catch (NullPointerException _) {
                // fabric8 throws this between two watches.
                return false;
            }
        }
    }

    private final Api api;
    private final ObjectKind kind;
    private final Map<String, String> labels;
    private final Function<HasMetadata, String> key;
    private final Consumer<String> onChange;
    private final InstantSource clock;
    private final Lock opening = new ReentrantLock();
    private volatile View view = new View(_ -> List.of(), Instant.MIN, null);
    /** Guarded by opening. */
    private Instant watchRefusedUntil = Instant.MIN;

    /** @param onChange hears of the key of each object that changes, and must not block */
    public Informer(
            Api api,
            ObjectKind kind,
            Map<String, String> labels,
            Function<HasMetadata, String> key,
            Consumer<String> onChange,
            InstantSource clock) {
        this.api = api;
        this.kind = kind;
        this.labels = labels;
        this.key = key;
        this.onChange = onChange;
        this.clock = clock;
    }

    /** @throws StageException if the cluster cannot be asked */
    public List<? extends HasMetadata> get(String wanted) {
        if (!view.current(clock.instant())) {
            renew();
        }
        return view.byKey().apply(wanted);
    }

    @Override
    public void close() {
        Optional.ofNullable(view.watch()).ifPresent(SharedIndexInformer::stop);
    }

    private void renew() {
        try {
            opening.lockInterruptibly();
        } catch (InterruptedException e) {
            throw Pause.cancelled();
        }
        try {
            if (!view.current(clock.instant())) {
                close();
                view = open();
            }
        } catch (StageException e) {
            view = new View(
                    _ -> {
                        throw new StageException(e.outcome());
                    },
                    clock.instant().plus(LIST_TERM),
                    null);
        } finally {
            opening.unlock();
        }
    }

    /** A role may grant list and not watch. Readers then share a list that is repeated. */
    private View open() {
        if (!clock.instant().isBefore(watchRefusedUntil)) {
            Optional<View> watched = api.<View>unless(
                    Set.of(HttpURLConnection.HTTP_FORBIDDEN, HttpURLConnection.HTTP_NOT_FOUND),
                    client -> watch(kind.in(client).withLabels(labels).runnableInformer(0)));
            if (watched.isPresent()) {
                return watched.get();
            }
            watchRefusedUntil = clock.instant().plus(WATCH_TERM);
        }
        Optional<List<HasMetadata>> listed = new Namespace(api).listIfKnown(kind, labels);
        Map<String, List<HasMetadata>> byKey = listed.orElse(List.of()).stream().collect(Collectors.groupingBy(key));
        return new View(
                wanted -> byKey.getOrDefault(wanted, List.of()),
                clock.instant().plus(listed.isPresent() ? LIST_TERM : WATCH_TERM),
                null);
    }

    private <T extends HasMetadata> View watch(SharedIndexInformer<T> informer) {
        informer.addIndexers(Map.of(INDEX, object -> List.of(key.apply(object))));
        // The next reader starts another, and is told why if that fails.
        informer.exceptionHandler((_, _) -> false);
        informer.addEventHandler(new ResourceEventHandler<T>() {
            @Override
            public void onAdd(T object) {
                onChange.accept(key.apply(object));
            }

            @Override
            public void onUpdate(T before, T object) {
                onAdd(object);
            }

            @Override
            public void onDelete(T object, boolean finalStateUnknown) {
                onAdd(object);
            }
        });
        CompletableFuture.delayedExecutor(WATCH_TERM.toSeconds(), TimeUnit.SECONDS)
                .execute(informer::stop);
        informer.run();
        return new View(
                wanted -> informer.getIndexer().byIndex(INDEX, wanted),
                clock.instant().plus(WATCH_TERM),
                informer);
    }
}
