package dev.paddock.model.rating;

import java.time.Instant;

/** A rating as it stood at one time. */
public record RatingPoint(Instant at, double elo, double margin, long battles) {
    private static final double GROWTH = Math.log(1.02);

    /** One point is kept for every 2% more battles, so that a model's history stays under a thousand points. */
    public static int step(long battles) {
        return (int) (Math.log((double) battles) / GROWTH);
    }
}
