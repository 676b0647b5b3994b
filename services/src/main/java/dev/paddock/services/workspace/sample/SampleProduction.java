package dev.paddock.services.workspace.sample;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.endpoint.Endpoint;
import dev.paddock.model.endpoint.Member;
import dev.paddock.model.endpoint.Traffic;
import dev.paddock.model.endpoint.rollout.Count;
import dev.paddock.model.endpoint.rollout.Rollout;
import dev.paddock.model.endpoint.rollout.RolloutJudge;
import dev.paddock.model.endpoint.rollout.RolloutPlan;
import dev.paddock.model.endpoint.rollout.Step;
import dev.paddock.model.history.Event;
import dev.paddock.model.history.EventType;
import dev.paddock.model.monitoring.Buckets;
import dev.paddock.model.subject.EndpointName;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.endpoint.Rollouts;
import dev.paddock.services.endpoint.records.EndpointTable;
import dev.paddock.services.endpoint.records.RolloutTable;
import dev.paddock.services.endpoint.records.TrafficTable;
import dev.paddock.services.submission.SubmissionSearch;
import dev.paddock.services.submission.SubmissionTable;
import dev.paddock.services.submission.TagTable;
import dev.paddock.services.sweep.SweepTable;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;

/** A made-up sweep, and an endpoint on which one of its versions is being rolled out. The real judge reads the made-up traffic. */
final class SampleProduction {
    private static final String TEAM = "chat-team";
    private static final Duration ROLLING = Duration.ofMinutes(8);
    private static final int TICK_SECONDS = 10;
    static final int REQUESTS_PER_SECOND = 4;
    private static final int REQUESTS_PER_TICK = REQUESTS_PER_SECOND * TICK_SECONDS;

    private final Transaction tx;
    private final Random random = new Random(3);

    private SampleProduction(Transaction tx) {
        this.tx = tx;
    }

    /** @param versions of one model, the oldest first */
    static void write(Transaction tx, List<SubmissionId> versions) {
        SubmissionId current = versions.getFirst();
        SubmissionId next = versions.getLast();
        var _ = new SweepTable(tx)
                .create(current, List.of("serving.max_model_len"), versions.subList(1, versions.size()), TEAM);
        new TagTable(tx).set(current, List.of("production"));
        new TagTable(tx).set(next, List.of("canary"));
        Transaction began = tx.at(tx.now().minus(ROLLING));
        new SubmissionTable(began)
                .record(
                        next,
                        TEAM,
                        Event.of(EventType.NOTE),
                        "It has the longer context. Roll it back if p95 passes 3 s.");
        Endpoint endpoint = new EndpointTable(tx.at(tx.now().minus(Duration.ofHours(5))))
                .save(
                        new Endpoint(
                                new EndpointName("chat-prod"), false, null, List.of(new Member(current, 100)), null),
                        TEAM,
                        Event.other("endpoint created"),
                        "");
        Endpoint rolling = endpoint.rolling(Rollout.begin(
                1, next, RolloutPlan.read(Map.of("steps", "25,50", "step_time", "15m")), TEAM, began.now()));
        new SampleProduction(tx)
                .serve(
                        new EndpointTable(began)
                                .save(rolling, TEAM, Event.other("rollout started"), "A longer context."),
                        current);
    }

    private void serve(Endpoint endpoint, SubmissionId current) {
        Rollout rollout = endpoint.openRollout().orElseThrow();
        Step step = rollout.step();
        int shifted = REQUESTS_PER_TICK * rollout.percent() / 100;
        double typical = requireNonNull(new SubmissionSearch(tx).state(current).p50Seconds());
        for (Instant time = rollout.startedAt().plusSeconds(TICK_SECONDS);
                !time.isAfter(tx.now());
                time = time.plusSeconds(TICK_SECONDS)) {
            step = step.with(
                    new Step.Sides(
                            count(endpoint, rollout.submission(), time, shifted, 1.02 * typical),
                            count(endpoint, current, time, REQUESTS_PER_TICK - shifted, typical)),
                    time,
                    rollout.plan().stepTime());
        }
        new RolloutTable(tx)
                .save(
                        endpoint.name(),
                        RolloutJudge.judge(rollout, step, Rollouts.facts(tx, endpoint, rollout), tx.now()));
    }

    private Count count(Endpoint endpoint, SubmissionId member, Instant time, int requests, double typical) {
        double[] seconds = DoubleStream.generate(() -> typical * Math.exp(0.2 * random.nextGaussian()))
                .limit(requests)
                .toArray();
        long micros = Math.round(1e6 * DoubleStream.of(seconds).sum());
        new TrafficTable(tx.at(time))
                .add(
                        endpoint.name(),
                        member,
                        new Traffic(requests, 0, micros, Buckets.counting(Traffic.BOUNDS, DoubleStream.of(seconds))));
        return new Count(requests, 0, micros);
    }
}
