package dev.paddock.services.routing;

import dev.paddock.model.endpoint.Balancer;
import dev.paddock.model.endpoint.ChatRequest;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.load.Sample;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.subject.EndpointName;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.db.Store;
import dev.paddock.services.inference.Generation;
import dev.paddock.services.inference.RequestFailedException;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One request's way through the members of its route. */
final class Dispatch {
    private final ChatRequest request;
    private final Router.@Nullable Listener listener;
    private final Store store;
    private final long randomKey = ThreadLocalRandom.current().nextLong();

    /** The members that failed it, each with whether it was the request's content that it refused. */
    private final Map<SubmissionId, Boolean> failed = new HashMap<>();

    private @Nullable SubmissionId answeredBy;
    private Duration latency = Duration.ZERO;
    private boolean begun;
    private boolean worthRepeating;

    Dispatch(ChatRequest request, Router.@Nullable Listener listener, Store store) {
        this.request = request;
        this.listener = listener;
        this.store = store;
    }

    /**
     * Those that seem down come last.
     *
     * @param again whether an earlier pass has failed
     */
    Optional<Router.Answered> tryMembers(Routes routes, Routes.Route route, boolean again) {
        Instant now = store.now();
        long key = route.sticky() && route.endpoint() != null && request.user() != null
                ? Balancer.keyOf(route.endpoint(), request.user())
                : randomKey;
        var order = new ArrayList<Backend>();
        int up = 0;
        for (SubmissionId id : Balancer.order(route.members(), key)) {
            Backend backend = routes.backends().get(id.toString());
            if (backend != null) {
                order.add(backend.seemsDown(now) ? order.size() : up++, backend);
            }
        }
        worthRepeating = false;
        for (Backend backend : order) {
            if (!backend.enter()) {
                // The routes have changed since they were read.
                worthRepeating = true;
                continue;
            }
            try {
                Optional<Router.Answered> answered = tryReplicas(backend, backend.replicas(now, again));
                if (answered.isPresent()) {
                    return answered;
                }
            } finally {
                backend.leave();
            }
        }
        return Optional.empty();
    }

    /** Whether a connection failed, which is quick to try again. A time-out or an error would only be met twice. */
    boolean worthRepeating() {
        return worthRepeating;
    }

    RuntimeException failure() {
        return !failed.isEmpty() && !failed.containsValue(false)
                ? new BadInputException(
                        "The model refused this request. Shorten the conversation, or leave its other settings out.")
                : new NoAnswerException("No version of " + request.model() + " is answering. Try again in a moment.");
    }

    /** A request that nobody would take is no member's fault. */
    void count(EndpointName endpoint, TrafficCounter traffic) {
        failed.forEach((id, refused) -> {
            if (!id.equals(answeredBy) && (!refused || answeredBy != null)) {
                traffic.count(endpoint, id, null);
            }
        });
        if (answeredBy != null) {
            traffic.count(endpoint, answeredBy, latency);
        }
    }

    private Optional<Router.Answered> tryReplicas(Backend backend, List<Backend.Replica> replicas) {
        SubmissionId id = backend.submission.id();
        Consumer<String> pieces = listener == null
                ? null
                : piece -> {
                    begun = true;
                    listener.text(id, piece);
                };
        worthRepeating |= replicas.isEmpty();
        for (Backend.Replica replica : replicas) {
            long start = System.nanoTime();
            try {
                Generation generation = replica.serve(request, pieces);
                answeredBy = id;
                latency = Duration.ofNanos(System.nanoTime() - start);
                return Optional.of(new Router.Answered(id, generation));
            } catch (RequestFailedException e) {
                failed.put(id, e.contentRefused());
                if (begun) {
                    throw new NoAnswerException("The reply of " + id + " broke off. Send the request again.");
                }
                // A proxy in front of the replicas says so when one of them has died.
                worthRepeating |= e.outcome() == Sample.Outcome.CONNECTION_ERROR
                        || Objects.requireNonNullElse(e.httpStatus(), 0) > HttpURLConnection.HTTP_NOT_IMPLEMENTED;
                if (e.contentRefused()) {
                    break;
                }
            } catch (BadInputException | StageException e) {
                // Its formatter, or the tokenizer that it needs, is the same for every replica.
                failed.put(id, e instanceof BadInputException);
                break;
            }
        }
        failed.putIfAbsent(id, false);
        return Optional.empty();
    }
}
