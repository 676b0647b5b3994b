package dev.paddock.services.endpoint;

import dev.paddock.model.endpoint.Endpoint;
import dev.paddock.model.endpoint.Member;
import dev.paddock.model.endpoint.rollout.Count;
import dev.paddock.model.endpoint.rollout.Evidence;
import dev.paddock.model.endpoint.rollout.Rollout;
import dev.paddock.model.endpoint.rollout.RolloutJudge;
import dev.paddock.model.endpoint.rollout.RolloutPlan;
import dev.paddock.model.endpoint.rollout.Step;
import dev.paddock.model.engine.RunState;
import dev.paddock.model.evaluation.SafetyScore;
import dev.paddock.model.history.Event;
import dev.paddock.model.history.EventType;
import dev.paddock.model.history.HistoryEntry;
import dev.paddock.model.monitoring.TimeRange;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.rating.Battle;
import dev.paddock.model.rating.BattleSource;
import dev.paddock.model.subject.EndpointName;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Action;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.services.db.Store;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.endpoint.records.EndpointTable;
import dev.paddock.services.endpoint.records.RolloutTable;
import dev.paddock.services.endpoint.records.TrafficTable;
import dev.paddock.services.evaluation.Evaluations;
import dev.paddock.services.rating.BattleTable;
import dev.paddock.services.rating.Ratings;
import dev.paddock.services.submission.Actions;
import dev.paddock.services.submission.Models;
import dev.paddock.services.submission.SubmissionSearch;
import dev.paddock.services.targets.TargetTable;
import dev.paddock.services.targets.Targets;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Takes every open rollout a step further, and deactivates what has been kept warm long enough. All that it knows is in the store,
 * and it decides and acts in one transaction, so any engine can do the next look.
 */
public final class Rollouts {
    public static final Duration INTERVAL = Duration.ofSeconds(1);

    /** The judge is asked for so many at a time, until it is clear or the limit is reached. */
    private static final int BATTLES_AT_ONCE = 100;

    private static final int MAX_BATTLES = 3000;

    private final Store store;
    private final Targets targets;
    private final Evaluations evaluations;

    public Rollouts(Models models, Ratings ratings) {
        store = models.store();
        targets = models.targets();
        evaluations = new Evaluations(models, ratings, HistoryEntry.ENGINE);
    }

    /** @return whether there is any endpoint */
    public boolean advance() {
        List<Endpoint> endpoints = store.read(tx -> {
            List<Endpoint> all = new EndpointTable(tx).all();
            return all.isEmpty() || !new TargetTable(tx).isSample() ? all : List.<Endpoint>of();
        });
        for (Endpoint endpoint : endpoints) {
            if (endpoint.openRollout().isPresent()) {
                store.update(tx -> new EndpointTable(tx)
                        .find(endpoint.name())
                        .filter(now -> now.openRollout().isPresent())
                        .ifPresent(now -> advance(tx, now)));
                askJudge(endpoint);
            }
            endpoint.places().stream()
                    .filter(place ->
                            place.warmUntil() != null && place.warmUntil().isBefore(store.now()))
                    .forEach(place -> store.update(tx -> retire(tx, endpoint.name(), place)));
        }
        return !endpoints.isEmpty();
    }

    private static void advance(Transaction tx, Endpoint endpoint) {
        Rollout before = endpoint.openRollout().orElseThrow();
        Rollout after =
                RolloutJudge.judge(before, withTraffic(tx, endpoint, before), facts(tx, endpoint, before), tx.now());
        var table = new EndpointTable(tx);
        Endpoint judged = endpoint.withRollout(before.with(before.state(), after.step(), after.evidence()));
        String why = after.submission() + ": " + after.evidence().inFull();
        switch (after.state()) {
            case PROMOTED ->
                table.save(judged.promoted(tx.now()), HistoryEntry.ENGINE, Event.of(EventType.PROMOTED), why);
            case ROLLED_BACK ->
                table.save(judged.rolledBack(tx.now()), HistoryEntry.ENGINE, Event.of(EventType.ROLLED_BACK), why);
            case RUNNING, UNDECIDED -> {
                if (after.percent() != before.percent()) {
                    table.save(endpoint.rolling(after), HistoryEntry.ENGINE, Event.other("rollout stepped"), why);
                } else if (after.state() != before.state() && after.state() == Rollout.State.UNDECIDED) {
                    table.save(endpoint.withRollout(after), HistoryEntry.ENGINE, Event.of(EventType.UNDECIDED), why);
                } else {
                    new RolloutTable(tx).save(endpoint.name(), after);
                }
            }
        }
    }

    private static Step withTraffic(Transaction tx, Endpoint endpoint, Rollout rollout) {
        var traffic = new EndpointTraffic(tx, endpoint);
        Step step = rollout.step();
        Instant until = tx.now().minus(traffic.delay());
        if (!until.isAfter(step.readUntil())) {
            return step;
        }
        List<SubmissionId> members = endpoint.ids(Member.Role.MEMBER);
        // What was counted together stays together, or a block could end between its two sides.
        var byTime = new TreeMap<>(Map.of(until, Step.Sides.NONE));
        for (TrafficTable.Entry entry : traffic.within(new TimeRange(step.readUntil(), until))) {
            var count = new Count(
                    entry.traffic().requests(),
                    entry.traffic().errors(),
                    entry.traffic().micros());
            byTime.merge(
                    entry.at(),
                    new Step.Sides(
                            entry.submission().equals(rollout.submission()) ? count : Count.NONE,
                            members.contains(entry.submission()) ? count : Count.NONE),
                    Step.Sides::plus);
        }
        for (Map.Entry<Instant, Step.Sides> moment : byTime.entrySet()) {
            step = step.with(moment.getValue(), moment.getKey(), rollout.plan().stepTime());
        }
        return step;
    }

    public static RolloutJudge.Facts facts(Transaction tx, Endpoint endpoint, Rollout rollout) {
        SubmissionState candidate = new SubmissionSearch(tx).state(rollout.submission());
        List<SubmissionId> members = endpoint.ids(Member.Role.MEMBER);
        BattleTable.Score battles = new BattleTable(tx)
                .score(
                        candidate.id(),
                        members,
                        rollout.plan().preference() == RolloutPlan.Preference.JUDGE
                                ? List.of(BattleSource.JUDGE)
                                : List.of(BattleSource.ARENA, BattleSource.API));
        SafetyScore theirs = members.stream()
                .flatMap(id ->
                        Stream.ofNullable(new SubmissionSearch(tx).state(id).safety()))
                .reduce((one, other) ->
                        new SafetyScore(one.friendly() + other.friendly(), one.judged() + other.judged(), 0))
                .orElse(null);
        return new RolloutJudge.Facts(
                candidate.serving() && !candidate.submission().notAnswering() ? null : "It has stopped answering.",
                candidate.safety(),
                theirs,
                battles.wins(),
                battles.battles());
    }

    /** Battles that have failed, or that a person has stopped, are not started again. */
    private void askJudge(Endpoint endpoint) {
        Rollout rollout = endpoint.openRollout().orElseThrow();
        boolean wanted = rollout.plan().preference() == RolloutPlan.Preference.JUDGE
                && rollout.evidence().with(Evidence.Verdict.UNDECIDED).stream()
                        .anyMatch(check -> check.criterion() == Evidence.Criterion.PREFERENCE)
                && store.read(tx -> facts(tx, endpoint, rollout).battles() < MAX_BATTLES
                        && new SubmissionSearch(tx)
                                .state(rollout.submission())
                                .latest(Battle.RUN)
                                .filter(run -> run.state() != RunState.DONE)
                                .isEmpty());
        try {
            if (wanted) {
                evaluations.judge(
                        List.of(rollout.submission()),
                        endpoint.traffic().stream().map(Member::submission).toList(),
                        BATTLES_AT_ONCE);
            }
        } catch (BadInputException _) {
            // Another engine has just asked, or a side is down. The evidence shows how many battles there are.
        }
    }

    /** One that is protected, or has a role elsewhere, stays deployed. */
    private void retire(Transaction tx, EndpointName name, Member place) {
        SubmissionState state = new SubmissionSearch(tx).state(place.submission());
        new EndpointTable(tx)
                .find(name)
                .filter(endpoint -> endpoint.places().contains(place))
                .ifPresent(endpoint -> {
                    if (state.endpoints().size() == 1 && Action.DEACTIVATE.allowedOn(state)) {
                        new Actions(store, targets, HistoryEntry.ENGINE)
                                .apply(
                                        tx,
                                        Action.DEACTIVATE,
                                        state.id(),
                                        "it was kept warm long enough after " + name + " moved on");
                    } else {
                        new EndpointTable(tx)
                                .save(
                                        endpoint.without(state.id()),
                                        HistoryEntry.ENGINE,
                                        Event.other("member left"),
                                        state.id() + " is no longer kept for a rollback, and is left as it is.");
                    }
                });
    }
}
