package dev.paddock.services.routing;

import dev.paddock.model.access.Token;
import dev.paddock.model.endpoint.Endpoint;
import dev.paddock.model.evaluation.Evaluator;
import dev.paddock.model.evaluation.Role;
import dev.paddock.model.subject.DeploymentName;
import dev.paddock.model.subject.Topic;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.services.access.TokenTable;
import dev.paddock.services.db.Feed;
import dev.paddock.services.db.Store;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.db.UnreadableRowException;
import dev.paddock.services.endpoint.records.ClaimTable;
import dev.paddock.services.endpoint.records.EndpointTable;
import dev.paddock.services.evaluation.EvaluatorTable;
import dev.paddock.services.submission.SubmissionSearch;
import dev.paddock.services.targets.Targets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps a router's routes as the store has them. It claims a deployment before any request can go there, and lets go once the last
 * has ended. Used by one thread.
 */
final class RouteLoader {
    /** The states of submissions change with every step of every run, and reading them all takes a moment. */
    private static final Duration STATE_INTERVAL = Duration.ofMillis(500);

    private static final Duration HEARTBEAT = ClaimTable.ROUTER_TERM.dividedBy(6);

    private record Records(
            List<Endpoint> endpoints,
            List<Submission> serving,
            Optional<Evaluator> reward,
            Map<String, Token> tokens) {}

    private final String id = UUID.randomUUID().toString();
    private final Store store;
    private final Targets targets;
    private final Feed feed;
    private final Set<DeploymentName> claimed = new HashSet<>();
    private final List<Backend> leaving = new ArrayList<>();
    private volatile Routes routes = Routes.NONE;
    private boolean routesChanged = true;
    private boolean stateChanged;
    private long loadedNanos = System.nanoTime();
    private Instant heartbeatAt = Instant.MIN;

    RouteLoader(Store store, Targets targets) {
        this.store = store;
        this.targets = targets;
        feed = new Feed(store, changes -> {
            routesChanged |= changes.touches(Endpoint.TOPIC, Token.TOPIC, Topic.EVALUATORS, Topic.TARGETS);
            stateChanged |= changes.touches(Topic.STATE);
        });
    }

    Routes routes() {
        return routes;
    }

    /**
     * @param urgent whether a caller has asked for something that is not known
     * @throws StoreException with the routes as they were
     */
    void update(boolean urgent) {
        feed.poll();
        if (routesChanged || (stateChanged && (urgent || System.nanoTime() - loadedNanos > STATE_INTERVAL.toNanos()))) {
            load();
            routesChanged = false;
            stateChanged = false;
            loadedNanos = System.nanoTime();
        }
        Instant now = store.now();
        routes.endpoints().values().stream()
                .flatMap(route -> route.members().stream())
                .flatMap(member -> Stream.ofNullable(
                        routes.backends().get(member.submission().toString())))
                .forEach(backend -> backend.keepFresh(now));
        letGo(now);
    }

    void close() {
        store.update(tx -> new ClaimTable(tx).dropAll(id));
    }

    private void load() {
        Records records = claim();
        var backends = new HashMap<String, Backend>();
        for (Submission submission : records.serving()) {
            backend(submission, records.reward()).ifPresent(backend -> {
                backend.notAnswering = submission.notAnswering();
                backends.put(submission.id().toString(), backend);
            });
        }
        routes.backends().entrySet().stream()
                .filter(known -> !known.getValue().equals(backends.get(known.getKey())))
                .map(Map.Entry::getValue)
                .forEach(leaving::add);
        routes = new Routes(
                records.endpoints().stream()
                        .filter(endpoint -> endpoint.gateway() == null)
                        .collect(Collectors.toMap(
                                endpoint -> endpoint.name().value(),
                                endpoint -> new Routes.Route(endpoint.name(), endpoint.sticky(), endpoint.traffic()))),
                backends,
                records.tokens());
    }

    /** The records are read again once the claims are committed: whatever still serves then, no release has yet looked at. */
    private Records claim() {
        while (true) {
            Records records = store.read(RouteLoader::read);
            List<DeploymentName> missing = deploymentsOf(records.serving()).stream()
                    .filter(name -> !claimed.contains(name))
                    .toList();
            if (missing.isEmpty()) {
                return records;
            }
            store.update(tx -> {
                new ClaimTable(tx).heartbeat(id);
                missing.forEach(name -> new ClaimTable(tx).add(id, name));
            });
            claimed.addAll(missing);
        }
    }

    private Optional<Backend> backend(Submission submission, Optional<Evaluator> reward) {
        try {
            var source = new Backend.Source(
                    submission.spec(),
                    targets.of(submission.targetId()),
                    reward.filter(_ -> submission.spec().usesRewardModel()).orElse(null));
            return Optional.ofNullable(routes.backends().get(submission.id().toString()))
                    .filter(known -> known.source.equals(source))
                    .or(() -> Optional.of(new Backend(store, submission, source)));
        } catch (UnreadableRowException e) {
            store.reportUnreadable(e);
            return Optional.empty();
        }
    }

    private void letGo(Instant now) {
        leaving.removeIf(Backend::closeIfIdle);
        Set<DeploymentName> used = deploymentsOf(Stream.concat(routes.backends().values().stream(), leaving.stream())
                .map(backend -> backend.submission)
                .toList());
        List<DeploymentName> unused =
                claimed.stream().filter(name -> !used.contains(name)).toList();
        if (!unused.isEmpty() || (!claimed.isEmpty() && heartbeatAt.isBefore(now.minus(HEARTBEAT)))) {
            store.update(tx -> {
                new ClaimTable(tx).heartbeat(id);
                unused.forEach(name -> new ClaimTable(tx).drop(id, name));
            });
            unused.forEach(claimed::remove);
            heartbeatAt = now;
        }
    }

    private static Records read(Transaction tx) {
        Map<String, Token> tokens = new TokenTable(tx).byDigest();
        tokens.values().removeIf(Token::revoked);
        return new Records(
                new EndpointTable(tx).all(),
                new SubmissionSearch(tx)
                        .active().stream()
                                .filter(SubmissionState::serving)
                                .map(SubmissionState::submission)
                                .filter(submission -> submission.unreadable() == null
                                        && submission.targetId().reachableFrom(tx.localTarget()))
                                .toList(),
                tx.ifReadable(() -> new EvaluatorTable(tx).find(Role.REWARD)).flatMap(found -> found),
                tokens);
    }

    private static Set<DeploymentName> deploymentsOf(List<Submission> submissions) {
        return submissions.stream().map(Submission::deploymentName).collect(Collectors.toSet());
    }
}
