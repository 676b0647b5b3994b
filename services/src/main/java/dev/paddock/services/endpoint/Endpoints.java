package dev.paddock.services.endpoint;

import dev.paddock.model.endpoint.Endpoint;
import dev.paddock.model.endpoint.EndpointSummary;
import dev.paddock.model.endpoint.Gateway;
import dev.paddock.model.endpoint.Member;
import dev.paddock.model.endpoint.Traffic;
import dev.paddock.model.endpoint.rollout.Rollout;
import dev.paddock.model.endpoint.rollout.RolloutPlan;
import dev.paddock.model.evaluation.Role;
import dev.paddock.model.history.Event;
import dev.paddock.model.history.EventType;
import dev.paddock.model.history.HistoryEntry;
import dev.paddock.model.monitoring.TimeRange;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.problem.ConflictException;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.subject.EndpointName;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.targets.TargetField;
import dev.paddock.model.targets.TargetId;
import dev.paddock.model.text.Sentences;
import dev.paddock.model.text.Units;
import dev.paddock.services.db.Store;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.endpoint.records.EndpointTable;
import dev.paddock.services.endpoint.records.RolloutTable;
import dev.paddock.services.endpoint.records.TrafficTable;
import dev.paddock.services.evaluation.EvaluatorTable;
import dev.paddock.services.history.EventTable;
import dev.paddock.services.monitoring.Fleet;
import dev.paddock.services.submission.Models;
import dev.paddock.services.submission.SubmissionSearch;
import dev.paddock.services.submission.SubmissionTable;
import dev.paddock.services.targets.TargetTable;
import dev.paddock.services.targets.Targets;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What people do to endpoints. Each change is one transaction, and is in the endpoint's history. */
public final class Endpoints {
    /** Who serves it. */
    public enum Route {
        ENGINE,
        GATEWAY,
        PUBLIC_GATEWAY
    }

    private final Store store;
    private final Targets targets;
    private final GatewayRoutes gateways;
    private final String actor;

    public Endpoints(Store store, Targets targets, GatewayRoutes gateways, String actor) {
        this.store = store;
        this.targets = targets;
        this.gateways = gateways;
        this.actor = actor;
    }

    /** By name. */
    public List<EndpointSummary> list() {
        return store.read(tx -> new EndpointTable(tx)
                .all().stream().map(endpoint -> summary(tx, endpoint)).toList());
    }

    public EndpointSummary get(EndpointName name) {
        return store.read(tx -> summary(tx, new EndpointTable(tx).get(name)));
    }

    /** The oldest first. It outlives the endpoint. */
    public List<HistoryEntry> history(EndpointName name) {
        return store.read(tx -> new EventTable(tx).of(name));
    }

    /** Those that could be put behind one, the newest first. */
    public List<SubmissionId> candidates() {
        return store.read(Models::answering).reversed();
    }

    public void create(EndpointName name, List<Member> members, boolean sticky, Route route, String reason) {
        change(tx -> {
            var table = new EndpointTable(tx);
            if (table.find(name).isPresent()) {
                throw new ConflictException("There is an endpoint " + name
                        + " already. Change it with `paddock endpoint set`, or choose another name.");
            }
            if (table.removed().stream().anyMatch(removed -> removed.name().equals(name))) {
                throw new ConflictException("The route of an earlier " + name
                        + " is still being removed. Let the window or `paddock engine` finish that.");
            }
            List<Member> weighted = weighted(members);
            Gateway gateway = route == Route.ENGINE
                    ? null
                    : gateway(
                            new SubmissionTable(tx).get(weighted.getFirst().submission()),
                            route == Route.PUBLIC_GATEWAY);
            return table.save(
                    checked(tx, new Endpoint(name, sticky, gateway, weighted, null), List.of()),
                    actor,
                    Event.other("endpoint created"),
                    reason);
        });
    }

    /**
     * @param members all of them; empty to leave them as they are
     * @param sticky null to leave it as it is
     */
    public void set(EndpointName name, List<Member> members, @Nullable Boolean sticky, String reason) {
        change(tx -> {
            Endpoint before = new EndpointTable(tx).get(name);
            requireNoRollout(before);
            Endpoint after = members.isEmpty() ? before : before.withMembers(weighted(members));
            after = new Endpoint(
                    name,
                    Objects.requireNonNullElse(sticky, before.sticky()),
                    after.gateway(),
                    after.places(),
                    after.rollout());
            String stickiness = after.sticky() == before.sticky()
                    ? ""
                    : after.sticky()
                            ? "Each user now stays with one member. "
                            : "Users no longer stay with one member. ";
            return new EndpointTable(tx)
                    .save(
                            checked(tx, after, before.ids(Member.Role.MEMBER)),
                            actor,
                            Event.other("endpoint changed"),
                            lead(reason) + stickiness);
        });
    }

    /** A line for each thing, for a confirmation. */
    public List<String> consequencesOfRemoving(EndpointName name) {
        EndpointSummary summary = get(name);
        return List.of(
                "Fails every request for " + name
                        + (summary.perSecond() == null
                                ? ", which has had none for " + Units.duration(EndpointSummary.RECENT)
                                : ", which now has " + Units.rate(summary.perSecond()) + " a second"),
                "Keeps "
                        + Sentences.list(summary.endpoint().places().stream()
                                .map(Member::submission)
                                .toList()) + " deployed",
                "Keeps its history");
    }

    /** @return why its gateway route is not yet gone, if it is not */
    public Optional<Problem> remove(EndpointName name, String reason) {
        store.update(tx -> {
            Endpoint endpoint = new EndpointTable(tx).get(name);
            requireWritable(tx, endpoint);
            new EndpointTable(tx).remove(endpoint, actor, reason);
        });
        Supplier<Optional<Endpoint>> left = () -> store.read(tx -> new EndpointTable(tx).removed()).stream()
                .filter(removed -> removed.name().equals(name))
                .findFirst();
        left.get().ifPresent(gateways::sync);
        return left.get().map(Endpoint::gateway).map(Gateway::problem);
    }

    /** @return what the user should know */
    public List<String> rollOut(EndpointName name, SubmissionId candidate, RolloutPlan plan, String reason) {
        Endpoint started = change(tx -> {
            Endpoint before = new EndpointTable(tx).get(name);
            requireNoRollout(before);
            if (before.ids(Member.Role.MEMBER).contains(candidate)) {
                throw new ConflictException(candidate + " is a member of " + name
                        + " already. Roll out another version, or change the weights.");
            }
            if (plan.preference() == RolloutPlan.Preference.JUDGE) {
                var _ = new EvaluatorTable(tx).get(Role.BATTLES);
            }
            Rollout rollout = Rollout.begin(new RolloutTable(tx).nextNumber(name), candidate, plan, actor, tx.now());
            return new EndpointTable(tx)
                    .save(
                            checked(tx, before.rolling(rollout), before.ids(Member.Role.MEMBER)),
                            actor,
                            Event.other("rollout started"),
                            lead(reason) + "Steps of " + Sentences.list(plan.steps()) + "%, each for "
                                    + Units.duration(plan.stepTime()) + ".");
        });
        Map<SubmissionId, Submission> all = store.read(tx -> new SubmissionSearch(tx)
                .submissions(started.traffic().stream().map(Member::submission).toList()));
        int own = Objects.requireNonNull(all.remove(candidate)).replicas();
        int theirs = all.values().stream().mapToInt(Submission::replicas).sum();
        return own < theirs
                ? List.of(
                        candidate + " has " + Units.count(own, "replica") + " against " + theirs
                                + ". It may look slower for that alone, and once promoted it takes all of the traffic. Consider scaling it first.")
                : List.of();
    }

    /** Whatever the evidence says. */
    public void promote(EndpointName name, String reason) {
        change(tx -> {
            Endpoint before = new EndpointTable(tx).get(name);
            Rollout open = before.openRollout()
                    .orElseThrow(() -> new ConflictException(
                            name + " has no rollout under way. Start one with `paddock endpoint rollout`."));
            return new EndpointTable(tx)
                    .save(
                            checked(tx, before.promoted(tx.now()), List.of()),
                            actor,
                            Event.of(EventType.PROMOTED),
                            byHand(reason, open));
        });
    }

    /** Ends the rollout under way, or undoes the latest promotion while the old version is warm. */
    public void rollBack(EndpointName name, String reason) {
        change(tx -> {
            Endpoint before = new EndpointTable(tx).get(name);
            if (!summary(tx, before).canRollBack()) {
                throw new ConflictException(
                        name
                                + " has no rollout under way, and no earlier version that is still warm. Reactivate the one that you want, and put it back with `paddock endpoint set`.");
            }
            requireWritable(tx, before);
            return new EndpointTable(tx)
                    .save(
                            before.rolledBack(tx.now()),
                            actor,
                            Event.of(EventType.ROLLED_BACK),
                            byHand(reason, Objects.requireNonNull(before.rollout())));
        });
    }

    /** A gateway hears of it at once, and not only at an engine's next look. */
    private Endpoint change(Function<Transaction, Endpoint> change) {
        Endpoint changed = store.write(change);
        store.read(tx -> new EndpointTable(tx).find(changed.name())).ifPresent(gateways::sync);
        return changed;
    }

    private static String byHand(String reason, Rollout rollout) {
        return lead(reason) + "The evidence on " + rollout.submission() + " then: "
                + rollout.evidence().inFull();
    }

    /** A person's reason leads its entry in the history. */
    private static String lead(String reason) {
        return reason.isBlank() ? "" : Sentences.of(reason, 1000) + " ";
    }

    private static List<Member> weighted(List<Member> members) {
        List<Member> weighted =
                members.stream().filter(member -> member.weight() > 0).toList();
        if (weighted.isEmpty() || weighted.size() > Endpoint.MAX_MEMBERS) {
            throw new BadInputException(
                    "An endpoint needs from 1 to " + Endpoint.MAX_MEMBERS + " members with a weight above 0.");
        }
        if (members.stream().map(Member::submission).distinct().count() < members.size()) {
            throw new BadInputException("A submission is named twice. Give each one weight.");
        }
        return weighted;
    }

    private Gateway gateway(Submission member, boolean isPublic) {
        if (!member.onCluster()) {
            throw new BadInputException(
                    member.id() + " is not on a cluster, so no gateway can reach it. Let engines serve this endpoint.");
        }
        ClusterSettings settings = targets.settings(member.target());
        TargetField field = isPublic ? TargetField.PUBLIC_GATEWAY : TargetField.GATEWAY;
        if (settings.knative()) {
            throw new BadInputException(
                    "Knative's servers answer only through its own ingress. Let engines serve this endpoint.");
        }
        if (settings.optional(field).isEmpty()) {
            throw new BadInputException("The target names no such Gateway. Set " + settings.describe(field) + ".");
        }
        return new Gateway(member.target(), isPublic, null, null);
    }

    /** @param known those that took traffic before, and may stay although they are down */
    private static Endpoint checked(Transaction tx, Endpoint endpoint, List<SubmissionId> known) {
        requireWritable(tx, endpoint);
        List<SubmissionState> states = endpoint.traffic().stream()
                .map(member -> new SubmissionSearch(tx).state(member.submission()))
                .toList();
        for (SubmissionState state : states) {
            if (!known.contains(state.id())) {
                Models.requireServing(state);
                if (state.submission().notAnswering()) {
                    throw new ConflictException(state.id() + " is not answering. Reactivate it first.");
                }
            }
        }
        Gateway gateway = endpoint.gateway();
        if (gateway != null && endpoint.sticky()) {
            throw new BadInputException(
                    "A gateway does not read a request's user, so it cannot keep one with a member. Leave that out.");
        }
        Optional.ofNullable(gateway)
                .flatMap(route -> route.objection(
                        states.stream().map(SubmissionState::submission).toList()))
                .ifPresent(why -> {
                    throw new BadInputException(why + " Let engines serve such an endpoint.");
                });
        return endpoint;
    }

    private static void requireWritable(Transaction tx, Endpoint endpoint) {
        var targets = new TargetTable(tx);
        if (targets.isSample()) {
            throw new ConflictException(TargetId.SAMPLE.readOnly());
        }
        Optional.ofNullable(endpoint.gateway()).map(Gateway::target).ifPresent(targets::requireWritable);
    }

    private static void requireNoRollout(Endpoint endpoint) {
        endpoint.openRollout().ifPresent(open -> {
            throw new ConflictException(open.submission() + " is being rolled out on " + endpoint.name()
                    + ". Promote it or roll it back first.");
        });
    }

    private static EndpointSummary summary(Transaction tx, Endpoint endpoint) {
        Instant now = Fleet.now(tx);
        List<TrafficTable.Entry> entries =
                new EndpointTraffic(tx, endpoint).within(TimeRange.last(EndpointSummary.RECENT, now));
        // Each entry covers the moment before it, and traffic that has only just begun must not be spread over the
        // whole period.
        double seconds = entries.isEmpty()
                ? 1
                : Math.min(
                        (double) EndpointSummary.RECENT.toSeconds(),
                        Duration.between(entries.getFirst().at(), now).toMillis() / 1000.0
                                + (endpoint.gateway() == null ? 1 : 0));
        return new EndpointSummary(
                endpoint,
                endpoint.places().stream()
                        .map(place -> {
                            Traffic traffic = entries.stream()
                                    .filter(entry -> entry.submission().equals(place.submission()))
                                    .map(TrafficTable.Entry::traffic)
                                    .reduce(Traffic.NONE, Traffic::plus);
                            return new EndpointSummary.MemberSummary(
                                    place,
                                    new SubmissionSearch(tx).state(place.submission()),
                                    endpoint.share(place.submission()),
                                    traffic,
                                    traffic.requests() == 0 ? null : traffic.requests() / Math.max(1, seconds));
                        })
                        .toList());
    }
}
