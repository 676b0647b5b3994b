package dev.paddock.model.load.compare;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.chart.Chart;
import dev.paddock.model.load.LoadFigures;
import dev.paddock.model.load.LoadPlan;
import dev.paddock.model.load.OverlayCharts;
import dev.paddock.model.load.Profile;
import dev.paddock.model.load.ProfilePlan;
import dev.paddock.model.load.StressRound;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.text.Units;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Several sides, each set against the first. */
public record Comparison(List<Side> sides, List<Difference> differences, List<Change> changes, List<String> warnings) {
    public static final int MAX_SIDES = 6;

    /** @param values one for each side */
    public record Difference(String key, List<String> values) {
        public List<String> cells() {
            return Stream.concat(Stream.of(key), values.stream()).toList();
        }
    }

    public static Comparison of(List<Side> sides) {
        if (sides.size() < 2 || sides.size() > MAX_SIDES) {
            throw new BadInputException("Compare from 2 to " + MAX_SIDES + " submissions or rounds.");
        }
        if (sides.stream().map(Side::name).distinct().count() < sides.size()) {
            throw new BadInputException("The same round is named twice. Choose another round, or another submission.");
        }
        Side baseline = sides.getFirst();
        List<Map<String, String>> configurations =
                sides.stream().map(Side::configuration).toList();
        return new Comparison(
                sides,
                configurations.stream()
                        .flatMap(values -> values.keySet().stream())
                        .distinct()
                        .map(key -> new Difference(
                                key,
                                configurations.stream()
                                        .map(values -> values.getOrDefault(key, Units.MISSING))
                                        .toList()))
                        .filter(difference -> Set.copyOf(difference.values).size() > 1)
                        .toList(),
                sides.stream()
                        .skip(1)
                        .flatMap(side -> Stream.of(Measure.values())
                                // Two rounds of one submission share its profile, its rating and its score.
                                .filter(measure -> measure.ofRound()
                                        || !side.state()
                                                .id()
                                                .equals(baseline.state().id()))
                                .map(measure -> Change.between(baseline, side, measure)))
                        .toList(),
                sides.stream().flatMap(side -> warnings(baseline, side)).toList());
    }

    public List<String> names() {
        return sides.stream().map(Side::name).toList();
    }

    public List<Change> changesOf(String side) {
        return changes.stream().filter(change -> change.side().equals(side)).toList();
    }

    private static Stream<String> warnings(Side baseline, Side side) {
        StressRound round = side.round();
        if (round == null) {
            return Stream.of(side.name() + " has no stress round.");
        }
        var warnings = new ArrayList<String>();
        if (baseline.round() != null && !baseline.round().load().equals(round.load())) {
            warnings.add(side.name() + " ran under another load than the baseline, so its latencies get no verdict.");
        }
        LoadFigures.of(round).warnings().forEach(warning -> warnings.add(side.name() + ": " + warning));
        return warnings.stream();
    }

    /** A side has the same colour in each. */
    public List<Chart> charts() {
        var rounds = new LinkedHashMap<String, StressRound>();
        var profiles = new LinkedHashMap<String, Profile>();
        for (Side side : sides) {
            rounds.put(side.name(), requireNonNullElse(side.round(), new StressRound(0, 0, 1, List.of())));
            profiles.putIfAbsent(
                    side.state().id().toString(),
                    side.state().profile().orElse(Profile.begin(ProfilePlan.automatic(LoadPlan.BUDGET_SECONDS))));
        }
        return Stream.of(
                        OverlayCharts.distribution(rounds),
                        OverlayCharts.percentiles(rounds),
                        OverlayCharts.throughput(profiles))
                .filter(chart -> !chart.series().isEmpty())
                .toList();
    }
}
