package dev.paddock.services.endpoint.records;

import dev.paddock.model.endpoint.rollout.Count;
import dev.paddock.model.endpoint.rollout.Evidence;
import dev.paddock.model.endpoint.rollout.Rollout;
import dev.paddock.model.endpoint.rollout.RolloutPlan;
import dev.paddock.model.endpoint.rollout.Step;
import dev.paddock.model.load.compare.Estimate;
import dev.paddock.services.db.JsonColumn;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The JSON in which the store keeps the details of a {@link Rollout}. Its keys are released, and never change. Times are in milliseconds. */
record StoredRollout(StoredPlan plan, StoredStep step, String summary, List<StoredCheck> checks) {
    static final JsonColumn<StoredRollout> COLUMN =
            new JsonColumn<>("rollout", StoredRollout.class, stored -> stored, stored -> stored);

    static StoredRollout of(Rollout value) {
        return new StoredRollout(
                StoredPlan.of(value.plan()),
                StoredStep.of(value.step()),
                value.evidence().summary(),
                value.evidence().checks().stream().map(StoredCheck::of).toList());
    }

    Evidence evidence() {
        return new Evidence(summary, checks.stream().map(StoredCheck::value).toList());
    }

    record StoredPlan(
            List<Integer> steps,
            long stepTime,
            boolean automatic,
            long keepWarm,
            double latencyMargin,
            double errorMargin,
            double errorLimit,
            double safetyMargin,
            RolloutPlan.Preference preference,
            double preferenceMargin) {
        static StoredPlan of(RolloutPlan value) {
            return new StoredPlan(
                    value.steps(),
                    value.stepTime().toMillis(),
                    value.automatic(),
                    value.keepWarm().toMillis(),
                    value.latencyMargin(),
                    value.errorMargin(),
                    value.errorLimit(),
                    value.safetyMargin(),
                    value.preference(),
                    value.preferenceMargin());
        }

        RolloutPlan value() {
            return new RolloutPlan(
                    steps,
                    Duration.ofMillis(stepTime),
                    automatic,
                    Duration.ofMillis(keepWarm),
                    latencyMargin,
                    errorMargin,
                    errorLimit,
                    safetyMargin,
                    preference,
                    preferenceMargin);
        }
    }

    /** A pair of sides is the requests, errors and microseconds of the candidate, and then those of the members. */
    record StoredStep(
            int index,
            long startedAt,
            long readUntil,
            List<Long> total,
            long openSince,
            List<Long> open,
            List<Long> last,
            List<List<Double>> blocks) {
        static StoredStep of(Step value) {
            return new StoredStep(
                    value.index(),
                    value.startedAt().toEpochMilli(),
                    value.readUntil().toEpochMilli(),
                    numbers(value.total()),
                    value.openSince().toEpochMilli(),
                    numbers(value.open()),
                    numbers(value.last()),
                    value.blocks().stream()
                            .map(block -> List.of(block.slower(), block.moreErrors()))
                            .toList());
        }

        Step value() {
            return new Step(
                    index,
                    Instant.ofEpochMilli(startedAt),
                    Instant.ofEpochMilli(readUntil),
                    sides(total),
                    Instant.ofEpochMilli(openSince),
                    sides(open),
                    sides(last),
                    blocks.stream()
                            .map(block -> new Step.Block(block.get(0), block.get(1)))
                            .toList());
        }

        private static List<Long> numbers(Step.Sides sides) {
            return Stream.of(sides.candidate(), sides.members())
                    .flatMap(side -> Stream.of(side.requests(), side.errors(), side.micros()))
                    .toList();
        }

        private static Step.Sides sides(List<Long> numbers) {
            return new Step.Sides(
                    new Count(numbers.get(0), numbers.get(1), numbers.get(2)),
                    new Count(numbers.get(3), numbers.get(4), numbers.get(5)));
        }
    }

    record StoredCheck(
            Evidence.Criterion criterion,
            Evidence.Verdict verdict,
            @Nullable Double change,
            @Nullable Double low,
            @Nullable Double high,
            double margin,
            String detail) {
        static StoredCheck of(Evidence.Check value) {
            Optional<Estimate> change = Optional.ofNullable(value.change());
            return new StoredCheck(
                    value.criterion(),
                    value.verdict(),
                    change.map(Estimate::value).orElse(null),
                    change.map(Estimate::low).orElse(null),
                    change.map(Estimate::high).orElse(null),
                    value.margin(),
                    value.detail());
        }

        Evidence.Check value() {
            return new Evidence.Check(
                    criterion, verdict, change == null ? null : new Estimate(change, low, high), margin, detail);
        }
    }
}
