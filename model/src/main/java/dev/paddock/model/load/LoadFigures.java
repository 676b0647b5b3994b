package dev.paddock.model.load;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.text.Units;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a round says beyond its latencies. A figure that its samples cannot give is null.
 *
 * @param seconds from the first start to the last end
 * @param throughput healthy replies a second
 * @param goodput those that also kept the budgets
 * @param tokensPerSecond of output, by the server's own count
 * @param failures how many of each kind
 * @param clientLimit why the figures are this computer's and not the server's, if they are
 * @param cachedPromptShare how much of a prompt the server had cached before its request came
 */
public record LoadFigures(
        @Nullable Double seconds,
        @Nullable Double throughput,
        @Nullable Double goodput,
        @Nullable Double tokensPerSecond,
        @Nullable Double promptTokens,
        @Nullable LatencySummary firstToken,
        @Nullable LatencySummary firstAnswerToken,
        @Nullable LatencySummary interToken,
        SortedMap<String, Long> failures,
        @Nullable String clientLimit,
        @Nullable Double cachedPromptShare,
        @Nullable Conditions conditions) {
    private static final double BUSY_CPU = 0.85;

    /** A delay in the client matters when it is this share of the median latency, and at least this long. */
    private static final double DELAY_SHARE = 0.1;

    private static final double LEAST_DELAY_SECONDS = 0.002;
    private static final double FLATTERING_HIT_RATE = 0.25;
    private static final Pattern OUT_OF_SOCKETS =
            Pattern.compile("(?i)Too many open files|Cannot assign requested address");

    public static LoadFigures of(StressRound round) {
        List<Sample> healthy = round.healthy();
        Conditions conditions = round.conditions();
        Optional<Double> seconds = round.start()
                .map(start -> round.samples().stream()
                        .mapToDouble(sample -> sample.secondsAfter(start) + requireNonNull(sample.latencySeconds()))
                        .max()
                        .orElseThrow())
                // At an even rate, the last request's share of the time does not end with its reply.
                .map(span -> conditions != null && conditions.plan().arrivals() == LoadPlan.Arrivals.CONSTANT
                        ? Math.max(
                                span,
                                round.samples().size()
                                        / requireNonNull(conditions.plan().rate()))
                        : span)
                .filter(span -> span > 0);
        boolean counted = !healthy.isEmpty() && healthy.stream().allMatch(sample -> sample.completionTokens() != null);
        OptionalDouble promptTokens = healthy.stream()
                .map(Sample::promptTokens)
                .filter(Objects::nonNull)
                .mapToInt(Integer::intValue)
                .average();
        return new LoadFigures(
                seconds.orElse(null),
                seconds.map(span -> healthy.size() / span).orElse(null),
                seconds.filter(_ -> conditions != null)
                        .map(span -> healthy.stream()
                                        .filter(sample -> inBudget(
                                                sample,
                                                requireNonNull(conditions).plan()))
                                        .count()
                                / span)
                        .orElse(null),
                seconds.filter(_ -> counted)
                        .map(span -> healthy.stream()
                                        .mapToLong(sample -> requireNonNull(sample.completionTokens()))
                                        .sum()
                                / span)
                        .orElse(null),
                promptTokens.isPresent() ? promptTokens.getAsDouble() : null,
                summary(healthy, Sample.Timings::firstTokenSeconds).orElse(null),
                summary(healthy, Sample.Timings::firstAnswerSeconds).orElse(null),
                summary(healthy, Sample.Timings::interTokenSeconds).orElse(null),
                round.samples().stream()
                        .filter(sample -> !sample.ok())
                        .collect(Collectors.groupingBy(Sample::failureKind, TreeMap::new, Collectors.counting())),
                conditions == null
                        ? null
                        : clientLimit(round, conditions, seconds.orElse(0.0)).orElse(null),
                conditions == null
                        ? null
                        : conditions.cachedPromptShare(round.samples().size()).orElse(null),
                conditions);
    }

    /** What a reader must know before trusting the round. */
    public List<String> warnings() {
        Optional<Conditions> known = Optional.ofNullable(conditions);
        return Stream.of(
                        known.map(Conditions::stopped),
                        Optional.ofNullable(clientLimit)
                                .map(
                                        why -> "The client was the bottleneck: " + why
                                                + ". The server may be faster than these figures; send less, or from a larger computer."),
                        Optional.ofNullable(cachedPromptShare)
                                .filter(rate -> rate > FLATTERING_HIT_RATE)
                                .map(rate -> "The prefix cache held " + Units.percent(rate)
                                        + " of the prompt tokens, which flatters the result."))
                .flatMap(Optional::stream)
                .toList();
    }

    /** For people, by name, without those that do not apply. */
    public Map<String, String> describe() {
        var rows = new LinkedHashMap<String, String>();
        rows.put("Throughput", Units.rate(throughput, "requests"));
        if (conditions != null) {
            rows.put(
                    "Goodput, within " + Units.plain(conditions.plan().budgetS()) + " s",
                    Units.rate(goodput, "requests"));
        }
        rows.put("Output", Units.rate(tokensPerSecond, "tokens"));
        Optional.ofNullable(promptTokens)
                .ifPresent(tokens -> rows.put("Mean prompt", Units.count(Math.round(tokens), "token")));
        Optional.ofNullable(firstToken).ifPresent(times -> rows.put("First token, p50 / p95", middleAndTail(times)));
        // The two are the same unless the model reasons.
        Optional.ofNullable(firstAnswerToken)
                .filter(times -> firstToken == null || times.mean() != firstToken.mean())
                .ifPresent(times -> rows.put("First answer token, p50 / p95", middleAndTail(times)));
        Optional.ofNullable(interToken).ifPresent(times -> rows.put("Inter-token, p50 / p95", middleAndTail(times)));
        failures.forEach((kind, count) -> rows.put("Failed: " + kind, Units.number(count)));
        if (conditions != null) {
            Function<Double, String> whole = count -> Units.number(Math.round(count));
            conditions
                    .peak(ServerReading::running)
                    .ifPresent(peak -> rows.put("Server: most running", whole.apply(peak)));
            conditions
                    .peak(ServerReading::waiting)
                    .ifPresent(peak -> rows.put("Server: most waiting", whole.apply(peak)));
            conditions
                    .peak(ServerReading::cacheUsed)
                    .ifPresent(peak -> rows.put("Server: most KV cache", Units.percent(peak)));
            conditions.prefixHitRate().ifPresent(rate -> rows.put("Server: prefix cache hits", Units.percent(rate)));
            conditions
                    .rise(ServerReading::preemptions)
                    .ifPresent(count -> rows.put("Server: preemptions", whole.apply(count)));
            if (conditions.server().isEmpty()) {
                rows.put("Server's metrics", "not offered");
            }
        }
        return rows;
    }

    private static String middleAndTail(LatencySummary times) {
        return Units.seconds(times.percentile(50)) + " / " + Units.seconds(times.percentile(95));
    }

    private static boolean inBudget(Sample sample, LoadPlan plan) {
        return requireNonNull(sample.latencySeconds()) <= plan.budgetS()
                && (plan.firstTokenBudgetS() == null
                        || requireNonNull(sample.knownTimings().firstTokenSeconds()) <= plan.firstTokenBudgetS());
    }

    private static Optional<LatencySummary> summary(
            List<Sample> samples, Function<Sample.Timings, @Nullable Double> timing) {
        return LatencySummary.of(samples.stream()
                .map(sample -> timing.apply(sample.knownTimings()))
                .filter(Objects::nonNull)
                .mapToDouble(Double::doubleValue)
                .toArray());
    }

    private static Optional<String> clientLimit(StressRound round, Conditions conditions, double seconds) {
        if (round.samples().stream()
                .anyMatch(sample -> sample.outcome() == Sample.Outcome.CONNECTION_ERROR
                        && OUT_OF_SOCKETS
                                .matcher(String.valueOf(sample.error()))
                                .find())) {
            return Optional.of("this computer ran out of sockets (see ulimit -n)");
        }
        double tolerated = Math.max(
                LEAST_DELAY_SECONDS,
                DELAY_SHARE
                        * round.healthySummary()
                                .map(summary -> summary.percentile(50))
                                .orElse(Double.MAX_VALUE));
        double lag = summary(round.samples(), Sample.Timings::lagSeconds)
                .map(lags -> lags.percentile(90))
                .orElse(0.0);
        if (lag > tolerated) {
            return Optional.of("a tenth of the requests left " + Units.seconds(lag) + " late or more");
        }
        // Over a shorter time, Java's own start weighs more than the load.
        if (seconds < 2) {
            return Optional.empty();
        }
        if (conditions.clientDelayS() > tolerated) {
            return Optional.of(
                    "its threads waited " + Units.seconds(conditions.clientDelayS()) + " for a core, on average");
        }
        return Optional.of("it used " + Units.percent(conditions.clientCpu()) + " of this computer's cores")
                .filter(_ -> conditions.clientCpu() > BUSY_CPU);
    }
}
