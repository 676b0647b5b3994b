package dev.paddock.model.load;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Chooses a profile's next batch size: it doubles until the budget is passed, and then closes in on it. */
public final class BatchSizes {
    static final int MAX_BATCH_SIZE = 1024;

    /** Two batch sizes whose throughputs differ by less than this are as good as one. */
    private static final double GAIN = 1.1;

    private static final double OVERSHOOT = 1.08;
    private static final int MAX_STEPS = 16;

    private BatchSizes() {}

    /** Empty when the profile is complete. */
    public static Optional<Integer> next(Profile profile) {
        List<Integer> tried = Stream.concat(
                        profile.points().stream().map(ProfilePoint::batchSize), profile.refused().stream())
                .toList();
        if (!profile.plan().batchSizes().isEmpty()) {
            return profile.plan().batchSizes().stream()
                    .filter(size -> !tried.contains(size))
                    .findFirst();
        }
        if (tried.isEmpty()) {
            return Optional.of(1);
        }
        double budget = profile.plan().budgetS();
        int ceiling = Stream.concat(
                        profile.refused().stream(),
                        profile.points().stream()
                                .filter(point -> Profile.mean(point) > budget)
                                .map(ProfilePoint::batchSize))
                .min(Integer::compare)
                .orElse(Integer.MAX_VALUE);
        List<ProfilePoint> within = profile.points().stream()
                .filter(point -> point.batchSize() < ceiling)
                .toList();
        if (within.isEmpty() || tried.size() >= MAX_STEPS) {
            return Optional.empty();
        }
        return ceiling == Integer.MAX_VALUE ? widen(within, budget) : narrow(profile, within.getLast(), ceiling);
    }

    private static Optional<Integer> widen(List<ProfilePoint> within, double budget) {
        ProfilePoint last = within.getLast();
        boolean saturated = within.size() > 2
                && IntStream.of(1, 2)
                        .allMatch(back -> throughput(within.get(within.size() - back))
                                < GAIN * throughput(within.get(within.size() - back - 1)));
        // A full server's latency grows in step with the batch size, so it is known where the budget lies.
        double size = saturated
                ? Math.ceil(OVERSHOOT * last.batchSize() * budget / Profile.mean(last))
                : 2.0 * last.batchSize();
        return size > MAX_BATCH_SIZE ? Optional.empty() : Optional.of((int) size);
    }

    /** The throughput at the budget lies between those of the two sizes around it, so it halves until they agree. */
    private static Optional<Integer> narrow(Profile profile, ProfilePoint floor, int ceiling) {
        double most = profile.points().stream()
                .filter(point -> point.batchSize() == ceiling)
                .findFirst()
                .map(BatchSizes::throughput)
                .orElse(ceiling / Profile.mean(floor));
        return Optional.of((floor.batchSize() + ceiling) / 2)
                .filter(middle -> middle > floor.batchSize() && most > GAIN * throughput(floor));
    }

    private static double throughput(ProfilePoint point) {
        return point.batchSize() / Profile.mean(point);
    }
}
