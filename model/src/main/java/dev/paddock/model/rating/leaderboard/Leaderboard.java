package dev.paddock.model.rating.leaderboard;

import static java.util.stream.Collectors.joining;

import dev.paddock.model.rating.BattleSource;
import dev.paddock.model.rating.EloScale;
import dev.paddock.model.rating.Pin;
import dev.paddock.model.rating.Pool;
import dev.paddock.model.rating.Rating;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.text.Units;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every rated model of one pool.
 *
 * @param battles how many there are from each source, in the whole workspace
 * @param reported how many imported pages have a rating
 * @param pin null unless the pinned model is among these
 */
public record Leaderboard(
        Pool pool,
        List<Standing> standings,
        Map<BattleSource, Long> battles,
        int reported,
        @Nullable Pin pin) {
    /** A thousand battles with well-known opponents leave about a quarter of this. */
    private static final double LOOSE_MARGIN = 100;

    /** @param submissions by id */
    public static Leaderboard of(
            Pool pool,
            List<Rating> ratings,
            Map<String, SubmissionState> submissions,
            Map<BattleSource, Long> battles,
            int reported,
            @Nullable Pin pin) {
        List<Standing> unranked = ratings.stream()
                .map(rating -> new Standing(0, rating, submissions.get(rating.name())))
                .toList();
        Map<Integer, List<Double>> lows = unranked.stream()
                .filter(standing -> standing.ineligibleReason() == null)
                .map(Standing::rating)
                .sorted(Comparator.comparingDouble(Rating::low).reversed())
                .collect(Collectors.groupingBy(Rating::group, Collectors.mapping(Rating::low, Collectors.toList())));
        return new Leaderboard(
                pool,
                unranked.stream()
                        .map(row -> new Standing(
                                1
                                        + countAbove(
                                                lows.getOrDefault(row.rating().group(), List.of()),
                                                row.rating().high()),
                                row.rating(),
                                row.state()))
                        .toList(),
                battles,
                reported,
                pin != null
                                && pool != Pool.REPORTED
                                && ratings.stream()
                                        .anyMatch(rating -> rating.name().equals(pin.name()))
                        ? pin
                        : null);
    }

    /** @param all whether to include those that have an {@code ineligible_reason} */
    public List<Standing> rows(boolean all) {
        return standings.stream()
                .filter(standing -> all || standing.ineligibleReason() == null)
                .toList();
    }

    /** Which battles are counted, and which are not. */
    public String describe() {
        if (pool == Pool.REPORTED) {
            return "As reported by " + Units.count(reported, "imported page")
                    + ". Pages of different dates may be on different scales.";
        }
        String counted = countsOf(pool.sources()::contains);
        String others = countsOf(source -> !pool.sources().contains(source));
        return (counted.isEmpty() ? "No battles" : "Battles counted: " + counted)
                + (others.isEmpty() ? "" : ". Not counted: " + others)
                + (pin == null ? "." : ". " + pin.name() + " is pinned at " + Math.round(pin.elo()) + ".")
                + (reported == 0 ? "" : " The reported pool has " + Units.count(reported, "imported page") + ".");
    }

    /** What holds for the board as a whole; empty if there is nothing to warn of. */
    public String warning() {
        Map<Integer, Long> sizes = standings.stream()
                .collect(Collectors.groupingBy(standing -> standing.rating().group(), Collectors.counting()));
        String apart = sizes.size() < 2
                ? ""
                : "These models fall into " + sizes.size()
                        + " groups that never met. Ratings and ranks compare only within a group.";
        boolean sampled = sizes.values().stream().anyMatch(size -> size > EloScale.LARGEST_EXACT_GROUP);
        boolean loose = standings.stream()
                .map(Standing::rating)
                .anyMatch(rating -> !rating.provisional() && rating.caveat() == null && rating.margin() > LOOSE_MARGIN);
        return (apart
                        + (loose
                                ? " Some models have many battles and yet wide intervals, because few battles link them to the rest. Add such battles, or pin one of them."
                                : "")
                        + (sampled
                                ? " With over " + Units.count(EloScale.LARGEST_EXACT_GROUP, "model")
                                        + ", the intervals are estimated by sampling."
                                : ""))
                .strip();
    }

    private String countsOf(Predicate<BattleSource> which) {
        return Stream.of(BattleSource.values())
                .filter(source -> which.test(source) && battles.getOrDefault(source, 0L) > 0)
                .map(source -> Units.number(battles.getOrDefault(source, 0L)) + " " + source.title())
                .collect(joining(", "));
    }

    private static int countAbove(List<Double> descending, double value) {
        int from = 0;
        int to = descending.size();
        while (from < to) {
            int middle = (from + to) >>> 1;
            if (descending.get(middle) > value) {
                from = middle + 1;
            } else {
                to = middle;
            }
        }
        return from;
    }
}
