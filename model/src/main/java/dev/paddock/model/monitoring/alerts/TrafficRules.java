package dev.paddock.model.monitoring.alerts;

import dev.paddock.model.load.Profile;
import dev.paddock.model.load.ProfilePoint;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.text.Units;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** The rules that are decided by a deployment's requests. Each needs enough of them to tell a fault from chance. */
record TrafficRules(RecentTraffic traffic, AlertSettings settings, Instant now) {
    /** Both windows must burn this fast: the long one shows that it matters, and the short one that it goes on. */
    private record Burn(double rate, Duration longWindow, Duration shortWindow, String words) {}

    private static final List<Burn> BURNS = List.of(
            new Burn(14.4, Duration.ofHours(1), Duration.ofMinutes(5), "hour"),
            new Burn(6, Duration.ofHours(6), Duration.ofMinutes(30), "6 hours"));

    /** A generous budget times a burn rate can pass 100%, which nothing would ever reach. */
    private static final double HIGHEST_SHARE = 0.9;

    private static final int FEWEST_ERRORS = 10;
    private static final int FEWEST_SLOW = 20;
    private static final int FEWEST_REPLIES = 50;
    private static final Duration LOAD_WINDOW = Duration.ofMinutes(5);
    private static final Duration SLOWDOWN_WINDOW = Duration.ofMinutes(10);
    private static final double LEAST_SLOWDOWN_S = 0.1;

    Optional<Problem> errors() {
        return burning(
                        RecentTraffic.Counts::errors,
                        RecentTraffic.Counts::requests,
                        settings.errorBudget(),
                        FEWEST_ERRORS,
                        "failed")
                .map(cause -> new Problem(cause, "Read its log from when the errors began."));
    }

    Optional<Problem> slow() {
        return burning(
                        RecentTraffic.Counts::slow,
                        RecentTraffic.Counts::timed,
                        settings.slowBudget(),
                        FEWEST_SLOW,
                        "took over " + Units.plain(traffic.budgetS()) + " s")
                .map(
                        cause -> new Problem(
                                cause,
                                "If requests are waiting, add a replica. If such replies are normal for it, raise its latency budget."));
    }

    Optional<Problem> nearCapacity(Profile profile, int ready) {
        return load(LOAD_WINDOW)
                .flatMap(rate -> profile.capacity()
                        .map(carried -> carried * ready / profile.hardware().replicas())
                        .filter(capacity -> capacity > 0 && rate >= settings.capacityShare() * capacity)
                        .map(capacity -> new Problem(
                                "It serves " + Units.rate(rate, "replies") + ", and its profile shows "
                                        + Units.rate(capacity) + " within its budget on "
                                        + Units.count(ready, "replica") + ".",
                                "Add a replica.")));
    }

    /** Against the first batch size that carried this much, which errs on the slow side. */
    Optional<Problem> slowerThanProfile(Profile profile, int ready) {
        RecentTraffic.Counts counts = traffic.last(SLOWDOWN_WINDOW, now);
        double mean = counts.latencyMillis() / 1000.0 / Math.max(1, counts.timed());
        return load(SLOWDOWN_WINDOW)
                .flatMap(
                        rate -> profile.points().stream()
                                .filter(point -> point.throughput() != null
                                        && point.throughput()
                                                        * ready
                                                        / profile.hardware().replicas()
                                                >= rate)
                                .findFirst()
                                .map(ProfilePoint::mean)
                                .filter(expected ->
                                        mean > settings.slowdown() * expected && mean - expected >= LEAST_SLOWDOWN_S)
                                .map(
                                        expected -> new Problem(
                                                "Its mean latency is " + Units.seconds(mean) + " at "
                                                        + Units.rate(rate, "replies") + ", where its profile shows "
                                                        + Units.seconds(expected) + ".",
                                                "Compare its replicas, and see whether prompts have grown. If they have, profile it again.")));
    }

    /** Replies a second, if most of the window was seen. */
    private Optional<Double> load(Duration window) {
        RecentTraffic.Counts counts = traffic.last(window, now);
        return counts.replies() >= FEWEST_REPLIES && counts.seconds() >= 0.6 * window.toSeconds()
                ? Optional.of((double) counts.replies() / counts.seconds())
                : Optional.empty();
    }

    private Optional<String> burning(
            ToLongFunction<RecentTraffic.Counts> bad,
            ToLongFunction<RecentTraffic.Counts> all,
            double budget,
            int fewest,
            String what) {
        for (Burn burn : BURNS) {
            double share = Math.min(HIGHEST_SHARE, burn.rate() * budget);
            RecentTraffic.Counts longer = traffic.last(burn.longWindow(), now);
            if (bad.applyAsLong(longer) >= fewest
                    && Stream.of(longer, traffic.last(burn.shortWindow(), now))
                            .allMatch(counts -> bad.applyAsLong(counts) > share * all.applyAsLong(counts))) {
                return Optional.of(Units.number(bad.applyAsLong(longer)) + " of "
                        + Units.count(all.applyAsLong(longer), "request") + " " + what + " in the last " + burn.words()
                        + ", against a budget of " + Units.percent(budget) + ".");
            }
        }
        return Optional.empty();
    }
}
