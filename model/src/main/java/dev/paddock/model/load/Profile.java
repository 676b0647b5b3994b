package dev.paddock.model.load;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.engine.RunKind;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.text.Units;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Latency and throughput at rising batch sizes, as far as they have been measured.
 *
 * @param refused the batch sizes at which requests failed, which therefore give no point
 */
public record Profile(
        ProfilePlan plan, List<ProfilePoint> points, List<Integer> refused, Hardware hardware, List<String> warnings) {
    public static final RunKind RUN = RunKind.followUp("profile");

    public static final List<String> COLUMNS = List.of("Batch size", "Requests/s", "Mean", "p50", "p90");
    private static final double MAX_RATE = 1e6;

    /** What a request rate takes, with no headroom. */
    public record Need(double rate, long replicas, long gpus) {
        public String describe() {
            return Units.plain(rate) + " requests/s need " + (gpus == 0 ? "" : Units.count(gpus, "GPU") + " in ")
                    + Units.count(replicas, "replica") + ", with no headroom.";
        }
    }

    public Profile {
        points = points.stream()
                .sorted(Comparator.comparingInt(ProfilePoint::batchSize))
                .toList();
    }

    public static Profile begin(ProfilePlan plan) {
        return new Profile(plan, List.of(), List.of(), Hardware.UNKNOWN, List.of());
    }

    /** From a page's {@code latencies} and {@code gpu_counts}; empty if it has no point. */
    public static Optional<Profile> reported(@Nullable Object latencies, Map<?, ?> gpuCounts) {
        var gpus = new TreeMap<String, Integer>();
        gpuCounts.forEach((type, count) -> {
            if (count instanceof Number number) {
                gpus.put(String.valueOf(type), number.intValue());
            }
        });
        return Optional.of(ProfilePoint.read(latencies))
                .filter(points -> !points.isEmpty())
                .map(points -> new Profile(
                        ProfilePlan.automatic(LoadPlan.BUDGET_SECONDS),
                        points,
                        List.of(),
                        new Hardware(gpus, 1),
                        List.of()));
    }

    public Profile with(ProfilePoint point) {
        return new Profile(
                plan, Stream.concat(points.stream(), Stream.of(point)).toList(), refused, hardware, warnings);
    }

    public Profile refusing(int batchSize) {
        return new Profile(
                plan,
                points,
                Stream.concat(refused.stream(), Stream.of(batchSize)).toList(),
                hardware,
                warnings);
    }

    public Profile on(Hardware measured) {
        return new Profile(plan, points, refused, measured, warnings);
    }

    public Profile warning(String text) {
        return new Profile(
                plan,
                points,
                refused,
                hardware,
                Stream.concat(warnings.stream(), Stream.of(text)).distinct().toList());
    }

    /** The platform's rule: the batch size at that mean latency, divided by it, to two places. Empty outside the measured range. */
    public Optional<Double> throughputAt(double budget) {
        return batchSizeAt(budget)
                .map(size -> new BigDecimal(size / budget)
                        .setScale(2, RoundingMode.HALF_EVEN)
                        .doubleValue());
    }

    public Optional<Double> throughputAtBudget() {
        return throughputAt(plan.budgetS());
    }

    /** The standard error of the throughput at {@code budget}, from those of the two means that it lies between. */
    public Optional<Double> errorAt(double budget) {
        return bracket(budget)
                .filter(two ->
                        two.low.meanError() != null && two.high.meanError() != null && mean(two.high) > mean(two.low))
                .map(two -> {
                    double share = two.share(budget);
                    double error = Math.hypot(
                            (1 - share) * requireNonNull(two.low.meanError()),
                            share * requireNonNull(two.high.meanError()));
                    return error
                            * (two.high.batchSize() - two.low.batchSize())
                            / (mean(two.high) - mean(two.low))
                            / budget;
                });
    }

    /** Requests a second that it is known to carry within its budget, even where the budget was never reached. */
    public Optional<Double> capacity() {
        return throughputAtBudget()
                .filter(rate -> rate > 0)
                .or(() -> timed().stream()
                        .filter(point -> mean(point) <= plan.budgetS())
                        .flatMap(point -> Stream.ofNullable(point.throughput()))
                        .filter(rate -> rate > 0)
                        .max(Double::compare));
    }

    /** Empty if no batch size keeps the budget. */
    public Optional<Need> need(double rate) {
        requireRate(rate);
        // The allowance keeps an exact multiple from being rounded up by an error in the last digit.
        return capacity()
                .map(carried -> Math.max(1, (long) Math.ceil(rate * hardware.replicas() / carried - 1e-9)))
                .map(replicas -> new Need(rate, replicas, replicas * hardware.gpusPerReplica()));
    }

    public static void requireRate(double rate) {
        if (!(rate > 0 && rate <= MAX_RATE)) {
            throw new BadInputException(
                    "The rate must be above 0, and at most " + Units.number((long) MAX_RATE) + " requests a second.");
        }
    }

    public String describeNeed(double rate) {
        return need(rate).map(Need::describe).orElse("No number of replicas keeps the budget.");
    }

    /** Its result in a sentence. */
    public String describe() {
        String budget = Units.plain(plan.budgetS()) + " s";
        String on = hardware.gpuCounts().isEmpty() ? "." : ", on " + hardware.describe() + ".";
        if (timed().isEmpty()) {
            return "No batch size has a latency.";
        }
        return throughputAtBudget()
                .map(rate -> Units.rate(rate, "requests") + " at a mean latency of " + budget + on)
                .or(() -> capacity()
                        .map(rate -> "At least " + Units.rate(rate, "requests") + " within " + budget
                                + ", which no batch size reached" + on))
                .orElseGet(() -> "Over the budget of " + budget + " even at batch size "
                        + timed().getFirst().batchSize() + on);
    }

    private Optional<Double> batchSizeAt(double budget) {
        return bracket(budget)
                .map(two -> two.low.batchSize() + two.share(budget) * (two.high.batchSize() - two.low.batchSize()));
    }

    static double mean(ProfilePoint point) {
        return requireNonNull(point.mean());
    }

    private record Bracket(ProfilePoint low, ProfilePoint high) {
        double share(double budget) {
            return mean(high) == mean(low) ? 1 : (budget - mean(low)) / (mean(high) - mean(low));
        }
    }

    /** Where noise crosses the budget more than once, the first crossing is the safe one. */
    private Optional<Bracket> bracket(double budget) {
        List<ProfilePoint> timed = timed();
        return IntStream.range(0, timed.size())
                .mapToObj(i -> new Bracket(timed.get(i), timed.get(Math.min(i + 1, timed.size() - 1))))
                .filter(two -> mean(two.low) <= budget && budget <= mean(two.high))
                .findFirst();
    }

    private List<ProfilePoint> timed() {
        return points.stream().filter(point -> point.mean() != null).toList();
    }
}
