package dev.paddock.services.endpoint;

import dev.paddock.model.endpoint.Endpoint;
import dev.paddock.model.endpoint.Gateway;
import dev.paddock.model.endpoint.Member;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.monitoring.Metric;
import dev.paddock.model.monitoring.Scrape;
import dev.paddock.model.subject.DeploymentName;
import dev.paddock.model.subject.EndpointName;
import dev.paddock.model.submission.Submission;
import dev.paddock.services.db.Store;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.db.UnreadableRowException;
import dev.paddock.services.deployment.DeploymentTable;
import dev.paddock.services.endpoint.records.ClaimTable;
import dev.paddock.services.endpoint.records.EndpointTable;
import dev.paddock.services.inference.RequestFailedException;
import dev.paddock.services.inference.ServedModel;
import dev.paddock.services.submission.SubmissionTable;
import dev.paddock.services.targets.Cluster;
import dev.paddock.services.targets.TargetTable;
import dev.paddock.services.targets.Targets;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

/** Keeps the route of each gateway endpoint as its record says, and holds its members' servers until they are drained. */
public final class GatewayRoutes {
    public static final Duration INTERVAL = Duration.ofSeconds(1);

    /** A route that nothing is known against is read again this often, in case someone has changed it. */
    private static final Duration RECHECK = Duration.ofSeconds(30);

    /** A gateway's proxies follow its controller by a moment. */
    private static final Duration SETTLING = Duration.ofSeconds(5);

    private static final Duration LONGEST_DRAIN = Duration.ofMinutes(10);

    private record Applied(Map<String, Integer> weights, Instant at) {}

    private final Store store;
    private final Targets targets;
    private final Map<EndpointName, Applied> applied = new ConcurrentHashMap<>();

    public GatewayRoutes(Store store, Targets targets) {
        this.store = store;
        this.targets = targets;
    }

    /** @return whether any endpoint has a gateway */
    public boolean syncAll() {
        List<Endpoint> routed = store.read(
                tx -> Stream.concat(new EndpointTable(tx).all().stream(), new EndpointTable(tx).removed().stream())
                        .filter(endpoint -> endpoint.gateway() != null)
                        .toList());
        routed.forEach(this::sync);
        return !routed.isEmpty();
    }

    /** A failure is recorded with the endpoint, and the next look tries again. */
    void sync(Endpoint endpoint) {
        Gateway gateway = endpoint.gateway();
        if (gateway == null
                || store.whyReadOnly().isPresent()
                || store.read(tx -> new TargetTable(tx).readOnly().contains(gateway.target())
                        || !new TargetTable(tx).names().contains(gateway.target()))) {
            return;
        }
        EndpointName name = endpoint.name();
        Applied last = applied.get(name);
        try {
            if (gateway.problem() != null
                    || last == null
                    || last.at().isBefore(store.now().minus(RECHECK))
                    || !last.weights().equals(store.read(tx -> weights(tx, name)))) {
                write(name, gateway);
            }
            drain(name, gateway);
        } catch (StageException e) {
            // With nothing to carry there, a cluster that is out of this computer's reach says nothing about its route.
            if (gateway.problem() != null
                    && !gateway.problem().equals(e.outcome().problem())) {
                store.update(tx -> new EndpointTable(tx)
                        .setRoute(name, gateway.address(), e.outcome().problem()));
            }
        } catch (UnreadableRowException e) {
            store.reportUnreadable(e);
        }
    }

    private void write(EndpointName name, Gateway gateway) {
        var written = new AtomicReference<Map<String, Integer>>(Map.of());
        Cluster.RouteStatus status = targets.cluster(gateway.target()).route(name.value(), gateway.isPublic(), () -> {
            Map<String, Integer> wanted = store.write(tx -> {
                serving(tx, name).forEach(deployment -> new ClaimTable(tx).add(name.key(), deployment));
                return weights(tx, name);
            });
            written.set(wanted);
            return wanted;
        });
        Map<String, Integer> weights = Objects.requireNonNull(written.get());
        applied.put(name, new Applied(weights, store.now()));
        store.update(tx -> {
            if (!weights(tx, name).equals(weights)) {
                return;
            }
            var claims = new ClaimTable(tx);
            List<DeploymentName> serving = serving(tx, name);
            claims.of(name.key()).stream()
                    .filter(claim -> claim.leftAt() == null && !serving.contains(claim.deployment()))
                    .forEach(claim -> claims.markLeft(name.key(), claim.deployment()));
            new EndpointTable(tx).setRoute(name, status.address(), status.problem());
        });
    }

    /** Lets go of each server that has left the route, once the gateway has followed and the server has nothing in hand. */
    private void drain(EndpointName name, Gateway gateway) {
        List<ClaimTable.Claim> claims = store.read(tx -> new ClaimTable(tx).of(name.key()));
        for (ClaimTable.Claim claim : claims) {
            Duration gone = Duration.between(Objects.requireNonNullElse(claim.leftAt(), Instant.MAX), store.now());
            if (gone.compareTo(LONGEST_DRAIN) >= 0
                    || (gone.compareTo(SETTLING) >= 0 && idle(claim.deployment(), gateway))) {
                store.update(tx -> {
                    if (!serving(tx, name).contains(claim.deployment())) {
                        new ClaimTable(tx).drop(name.key(), claim.deployment());
                    }
                });
            }
        }
        if (claims.isEmpty()
                && gateway.problem() == null
                && store.read(tx -> new EndpointTable(tx).find(name)).isEmpty()) {
            store.update(tx -> new EndpointTable(tx).forget(name));
            applied.remove(name);
        }
    }

    /** A server that does not say cannot be waited for. */
    private boolean idle(DeploymentName deployment, Gateway gateway) {
        Submission any = store.read(tx -> new SubmissionTable(tx)
                .get(new DeploymentTable(tx)
                        .named(deployment.value())
                        .getFirst()
                        .createdFor()));
        return targets.cluster(gateway.target()).servers().replicas(deployment.value()).stream()
                .allMatch(address -> {
                    try {
                        return Scrape.of(new ServedModel(address, any).probe().scrape(Scrape.WANTED))
                                .filter(scrape -> scrape.totals().orZero(Metric.RUNNING)
                                                + scrape.totals().orZero(Metric.WAITING)
                                        > 0)
                                .isEmpty();
                    } catch (RequestFailedException _) {
                        return true;
                    }
                });
    }

    /** A gateway has no failover, so a member that is down gets no share while any other is up. */
    private static Map<String, Integer> weights(Transaction tx, EndpointName name) {
        var all = new HashMap<String, Integer>();
        var up = new HashMap<String, Integer>();
        for (Member member :
                new EndpointTable(tx).find(name).map(Endpoint::traffic).orElse(List.of())) {
            Submission submission = new SubmissionTable(tx).get(member.submission());
            all.put(submission.deploymentName().value(), member.weight());
            if (submission.deployed() && !submission.notAnswering()) {
                up.put(submission.deploymentName().value(), member.weight());
            }
        }
        return up.isEmpty() ? all : up;
    }

    private static List<DeploymentName> serving(Transaction tx, EndpointName name) {
        return new EndpointTable(tx)
                .find(name).stream()
                        .flatMap(endpoint -> endpoint.traffic().stream())
                        .map(member -> new SubmissionTable(tx).get(member.submission()))
                        .filter(Submission::deployed)
                        .map(Submission::deploymentName)
                        .toList();
    }
}
