package dev.paddock.model.evaluation;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How far the judging of one submission's replies, or of its battles, has come.
 *
 * @param basis a digest of the settings that it was begun with
 * @param sound friendly replies, or battles with the same verdict from both sides
 * @param flagged replies that are not friendly, or battles whose verdict changed with the sides
 * @param unclear those for which the judge's answer could not be read
 * @param failingSince null unless requests have failed since the last one was finished
 */
public record Evaluation(
        String judge,
        String basis,
        int planned,
        int sound,
        int flagged,
        int unclear,
        @Nullable Instant failingSince) {
    /** A judge gets this many tries before its share of unclear answers counts against it. */
    private static final int FAIR_TRIAL = 20;

    private static final double MOST_UNCLEAR = 0.2;

    public enum Count {
        SOUND,
        FLAGGED,
        UNCLEAR
    }

    public int done() {
        return sound + flagged + unclear;
    }

    /** Whether so many answers could not be read that the rest cannot stand for the whole. */
    public boolean tooUnclear() {
        return unclear > MOST_UNCLEAR * Math.max(done(), FAIR_TRIAL) || unclear == planned;
    }
}
