package dev.paddock.model.rating;

/** One model's results against one opponent. */
public record Matchup(String opponent, long wins, long losses, long ties) {
    public long battles() {
        return wins + losses + ties;
    }

    /** A tie is half a win. */
    public double winRate() {
        return (wins + ties / 2.0) / battles();
    }
}
