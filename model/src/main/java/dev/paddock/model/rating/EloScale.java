package dev.paddock.model.rating;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns a tally into ratings: fits it, places each group on the scale, and says where the fit had to assume. */
public final class EloScale {
    /** A larger group's intervals are estimated by sampling. */
    public static final int LARGEST_EXACT_GROUP = StandardErrors.LARGEST_EXACT;

    private final List<String> names;
    private final BradleyTerry fit;
    private final long[] wins;
    private final long[] ties;
    private final long[] battles;
    private final @Nullable Pin pin;
    private final int pinned;
    private final Set<String> submissions;

    private EloScale(Tally tally, @Nullable Pin pin, Set<String> submissions) {
        this.submissions = submissions;
        this.pin = pin;
        names = tally.names();
        pinned = pin == null ? -1 : names.indexOf(pin.name());
        fit = new BradleyTerry(tally);
        wins = new long[names.size()];
        ties = new long[names.size()];
        battles = new long[names.size()];
        for (int pair = 0; pair < tally.pairs(); pair++) {
            count(tally.first(pair), tally.firstWins(pair), tally.secondWins(pair), tally.ties(pair));
            count(tally.second(pair), tally.secondWins(pair), tally.firstWins(pair), tally.ties(pair));
        }
    }

    /**
     * @param previous the last ratings, whose scale is kept wherever the pinned model does not set it
     * @param submissions the names whose scale holds when their group meets another, since a policy's floor is set on it
     * @return group by group, the highest first
     */
    public static List<Rating> rate(Tally tally, @Nullable Pin pin, List<Rating> previous, Set<String> submissions) {
        return new EloScale(tally, pin, submissions)
                .rate(previous.stream().collect(Collectors.toMap(Rating::name, rating -> rating)));
    }

    private List<Rating> rate(Map<String, Rating> previous) {
        List<int[]> groups = groups();
        double[] errors = StandardErrors.of(fit, groups, reference(groups), LARGEST_EXACT_GROUP);
        var ratings = new ArrayList<Rating>();
        for (int group = 0; group < groups.size(); group++) {
            int[] members = groups.get(group);
            double offset = offset(members, previous);
            int core = parts(Arrays.stream(members), fit.circle).getFirst()[0];
            for (int model : members) {
                ratings.add(new Rating(
                        names.get(model),
                        rounded(points(model) + offset),
                        model == pinned ? 0 : rounded(Rating.POINTS * errors[model]),
                        battles[model],
                        wins[model],
                        ties[model],
                        group + 1,
                        caveat(model, core)));
            }
        }
        ratings.sort(Comparator.comparingInt(Rating::group)
                .thenComparingDouble(rating -> -rating.elo())
                .thenComparing(Rating::name));
        return List.copyOf(ratings);
    }

    private List<int[]> groups() {
        return parts(IntStream.range(0, names.size()), Components.groups(fit.edges));
    }

    /** The models that share a label: the pinned model's part first, then those with the most battles. */
    private List<int[]> parts(IntStream models, int[] label) {
        record Part(List<Integer> members, boolean pinned, long battles, String name) {}
        return models.boxed().collect(Collectors.groupingBy(model -> label[model])).values().stream()
                .map(part -> new Part(
                        part,
                        part.contains(pinned),
                        part.stream().mapToLong(model -> battles[model]).sum(),
                        Collections.min(part.stream().map(names::get).toList())))
                .sorted(Comparator.comparing(Part::pinned)
                        .thenComparingLong(Part::battles)
                        .reversed()
                        .thenComparing(Part::name))
                .map(part -> part.members().stream().mapToInt(Integer::intValue).toArray())
                .toList();
    }

    /** Weighted by battles, so that a newcomer's doubt does not widen everyone's interval. */
    private double[] reference(List<int[]> groups) {
        double[] shares = new double[names.size()];
        for (int[] members : groups) {
            if (holdsPin(members)) {
                shares[pinned] = 1;
            } else {
                double total = Arrays.stream(members)
                        .mapToDouble(model -> battles[model])
                        .sum();
                Arrays.stream(members).forEach(model -> shares[model] = battles[model] / total);
            }
        }
        return shares;
    }

    /** Holds the pinned model, or else the average of the models that were rated before, or else centres the group. */
    private double offset(int[] members, Map<String, Rating> previous) {
        if (pin != null && holdsPin(members)) {
            return pin.elo() - points(pinned);
        }
        // Where two groups have now met, one of their scales must give way.
        int eldest = Arrays.stream(members)
                .mapToObj(model -> previous.get(names.get(model)))
                .filter(Objects::nonNull)
                .min(Comparator.comparing((Rating before) -> !submissions.contains(before.name()))
                        .thenComparingInt(Rating::group))
                .map(Rating::group)
                .orElse(0);
        double sum = 0;
        double weights = 0;
        for (int model : members) {
            Rating before = previous.get(names.get(model));
            if (before != null && before.group() == eldest) {
                double weight = (double) Math.min(before.battles(), battles[model]);
                sum += weight * (before.elo() - points(model));
                weights += weight;
            }
        }
        return weights > 0
                ? sum / weights
                : Pin.CENTRE
                        - Arrays.stream(members)
                                .mapToDouble(this::points)
                                .average()
                                .orElseThrow();
    }

    private Rating.@Nullable Caveat caveat(int model, int core) {
        if (wins[model] == battles[model]) {
            return Rating.Caveat.UNDEFEATED;
        }
        if (wins[model] + ties[model] == 0) {
            return Rating.Caveat.WINLESS;
        }
        return fit.circle[model] == fit.circle[core] ? null : Rating.Caveat.ONE_SIDED;
    }

    private boolean holdsPin(int[] members) {
        return Arrays.stream(members).anyMatch(model -> model == pinned);
    }

    private double points(int model) {
        return Rating.POINTS * fit.strength(model);
    }

    private void count(int model, long won, long lost, long tied) {
        wins[model] += won;
        ties[model] += tied;
        battles[model] += won + lost + tied;
    }

    /** Drops the digits that depend on the order of summing, so that equal models stay equal. */
    private static double rounded(double points) {
        return Math.rint(points * 1e6) / 1e6;
    }
}
