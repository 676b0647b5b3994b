package dev.paddock.model.endpoint.rollout;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/**
 * The traffic of a rollout's present step. Neighbouring requests wait in the same queue, so they are no independent samples. They
 * are gathered into blocks of time that are longer than a queue's memory, and each block counts once.
 *
 * @param readUntil how far the traffic has been read
 * @param open the block that is filling
 * @param last the one before it
 */
public record Step(
        int index,
        Instant startedAt,
        Instant readUntil,
        Sides total,
        Instant openSince,
        Sides open,
        Sides last,
        List<Block> blocks) {
    /** Of each side. Fewer would give a mean that is too skewed to compare with the other's. */
    static final int BLOCK_REQUESTS = 20;

    private static final int BLOCKS_PER_STEP = 20;
    private static final int LATENCIES_PER_BLOCK = 10;
    private static final double LONGEST_BLOCK_SECONDS = 30;

    /** Blocks grow longer after each so many, so that a step that stays undecided for weeks stays small. */
    private static final int DOUBLING = 100;

    /** The new version's and the members', of the same time. */
    public record Sides(Count candidate, Count members) {
        public static final Sides NONE = new Sides(Count.NONE, Count.NONE);

        public Sides plus(Sides other) {
            return new Sides(candidate.plus(other.candidate), members.plus(other.members));
        }
    }

    /**
     * @param slower the candidate's mean latency over the members', less 1
     * @param moreErrors its share of errors less theirs
     */
    public record Block(double slower, double moreErrors) {}

    public static Step begin(int index, Instant now) {
        return new Step(index, now, now, Sides.NONE, now, Sides.NONE, Sides.NONE, List.of());
    }

    /** With the traffic from {@link #readUntil} to that time. */
    public Step with(Sides traffic, Instant until, Duration stepTime) {
        Sides filled = open.plus(traffic);
        Count candidate = filled.candidate;
        Count members = filled.members;
        double least = Math.max(
                Math.min(LONGEST_BLOCK_SECONDS, stepTime.toMillis() / 1000.0 / BLOCKS_PER_STEP),
                LATENCIES_PER_BLOCK * Math.max(candidate.meanSeconds(), members.meanSeconds()));
        if (Math.min(candidate.replies(), members.replies()) < BLOCK_REQUESTS
                || members.micros() == 0
                || Duration.between(openSince, until).toMillis() / 1000.0
                        < Math.scalb(least, blocks.size() / DOUBLING)) {
            return new Step(index, startedAt, until, total.plus(traffic), openSince, filled, last, blocks);
        }
        var block = new Block(
                candidate.meanSeconds() / members.meanSeconds() - 1, candidate.errorRatio() - members.errorRatio());
        return new Step(
                index,
                startedAt,
                until,
                total.plus(traffic),
                until,
                Sides.NONE,
                filled,
                Stream.concat(blocks.stream(), Stream.of(block)).toList());
    }
}
