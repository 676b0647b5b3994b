package dev.paddock.services.routing;

import dev.paddock.model.access.Token;
import dev.paddock.model.endpoint.ChatRequest;
import dev.paddock.model.fields.Fields;
import dev.paddock.model.problem.NotFoundException;
import dev.paddock.model.subject.EndpointName;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.text.Digests;
import dev.paddock.services.db.Store;
import dev.paddock.services.db.StoreException;
import dev.paddock.services.inference.Generation;
import dev.paddock.services.io.Pause;
import dev.paddock.services.io.Repeater;
import dev.paddock.services.targets.Targets;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Serves endpoints and submissions from the last known routes, whether or not the store is there. */
public final class Router implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(200);
    private static final Duration SAVE_INTERVAL = Duration.ofSeconds(1);

    /** What a token or a name that is not known waits for a fresh look, in case it was made a moment ago. */
    private static final Duration PATIENCE = Duration.ofMillis(300);

    /** Before each further pass over the members. They bridge a connection that was dropped, or an address that has just changed. */
    private static final List<Duration> PAUSES = List.of(Duration.ZERO, Duration.ofMillis(250), Duration.ofSeconds(1));

    /** Hears of a reply as it is written. Once it has, no other member can take the request over. */
    public interface Listener {
        void text(SubmissionId by, String piece);
    }

    public record Answered(SubmissionId by, Generation generation) {}

    private final Store store;
    private final RouteLoader loader;
    private final TrafficCounter traffic = new TrafficCounter();
    private final Repeater updates = new Repeater("routes", POLL, this::update);
    private final Repeater saves = new Repeater("traffic", SAVE_INTERVAL, () -> whileStoreIsThere(this::save));
    private final AtomicReference<CountDownLatch> nextUpdate = new AtomicReference<>(new CountDownLatch(1));
    private final AtomicBoolean urgent = new AtomicBoolean();

    public Router(Store store, Targets targets) {
        this.store = store;
        loader = new RouteLoader(store, targets);
        loader.update(true);
        updates.start();
        saves.start();
    }

    /** Empty for one that is unknown or revoked. */
    public Optional<Token> token(String secret) {
        return Optional.ofNullable(loader.routes().tokens().get(Digests.sha256(secret)));
    }

    /** The endpoints, and then the submissions. */
    public List<String> models() {
        Routes routes = loader.routes();
        return Stream.concat(
                        routes.endpoints().keySet().stream().sorted(),
                        routes.backends().keySet().stream().sorted())
                .toList();
    }

    /** Gives the routes a moment to catch up with the store. It is for a request that would otherwise be refused. */
    public void catchUp() {
        CountDownLatch updated = nextUpdate.get();
        urgent.set(true);
        updates.wake();
        try {
            var _ = updated.await(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            throw Pause.cancelled();
        }
    }

    /**
     * @param listener null unless the reply is to be streamed
     * @throws NotFoundException if nothing of that name is served
     * @throws BadInputException if it was the request that every member refused
     * @throws NoAnswerException if none answered
     */
    public Answered answer(ChatRequest request, @Nullable Listener listener) {
        if (loader.routes().find(request.model()).isEmpty()) {
            catchUp();
        }
        var dispatch = new Dispatch(request, listener, store);
        EndpointName endpoint = null;
        try {
            for (int pass = 0; ; pass++) {
                Routes routes = loader.routes();
                Routes.Route route = routes.find(request.model()).orElseThrow(() -> unknown(request.model()));
                endpoint = route.endpoint();
                Optional<Answered> answered = dispatch.tryMembers(routes, route, pass > 0);
                if (answered.isPresent()) {
                    return answered.get();
                }
                if (pass == PAUSES.size() || !dispatch.worthRepeating()) {
                    throw dispatch.failure();
                }
                Pause.of(PAUSES.get(pass));
            }
        } finally {
            if (endpoint != null) {
                dispatch.count(endpoint, traffic);
            }
        }
    }

    public static NotFoundException unknown(String model) {
        return new NotFoundException(
                "No endpoint or serving submission here is named " + Fields.quote(model) + ". See GET /v1/models.");
    }

    /** Call it once no request is in hand. */
    @Override
    public void close() {
        updates.close();
        saves.close();
        whileStoreIsThere(() -> {
            save();
            loader.close();
        });
    }

    private void update() {
        CountDownLatch waiting = nextUpdate.getAndSet(new CountDownLatch(1));
        try {
            whileStoreIsThere(() -> loader.update(urgent.getAndSet(false)));
        } finally {
            waiting.countDown();
        }
    }

    private void save() {
        traffic.save(store);
    }

    /** The engine tells of an outage, and the next round makes up for it. */
    private static void whileStoreIsThere(Runnable work) {
        try {
            work.run();
        } catch (StoreException e) {
            if (!e.isOutage()) {
                throw e;
            }
        }
    }
}
