package dev.paddock.model.load;

import dev.paddock.model.text.Units;

/**
 * A round without its samples, which is quick to read however many it has.
 *
 * @param ended false while it runs, and for ever if its process died
 */
public record RoundHeading(int number, int sent, boolean complete, boolean ended, String load) {
    public static RoundHeading of(StressRound round) {
        return new RoundHeading(round.number(), round.requests(), round.complete(), true, round.load());
    }

    public String describe() {
        return "Round " + number + ": " + Units.count(sent, "request") + ", " + load
                + (complete ? "" : " (unfinished)");
    }
}
