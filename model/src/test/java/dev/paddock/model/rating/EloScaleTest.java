package dev.paddock.model.rating;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EloScaleTest {
    private static Map<String, Rating> rate(Tally tally, Pin pin, Map<String, Rating> previous) {
        return EloScale.rate(tally, pin, List.copyOf(previous.values()), Set.of("a")).stream()
                .collect(Collectors.toMap(Rating::name, rating -> rating));
    }

    private static Map<String, Rating> rate(Tally tally) {
        return rate(tally, null, Map.of());
    }

    private static Tally trio() {
        var tally = new Tally();
        tally.add("a", "b", 600, 300, 100);
        tally.add("b", "c", 550, 400, 50);
        tally.add("c", "a", 250, 700, 50);
        return tally;
    }

    private static Tally random(long seed, int models, int pairs, int most) {
        var random = new Random(seed);
        var tally = new Tally();
        for (int i = 0; i < pairs; i++) {
            int first = random.nextInt(models);
            tally.add(
                    "m" + first,
                    "m" + (first + 1 + random.nextInt(models - 1)) % models,
                    1 + random.nextInt(most),
                    random.nextInt(most),
                    random.nextInt(5) / 4);
        }
        return tally;
    }

    @Test
    void twoModelsHaveTheClosedFormAnswer() {
        var tally = new Tally();
        tally.add("a", "b", 70, 20, 10);

        var ratings = rate(tally);

        assertThat(ratings.get("a").elo() - ratings.get("b").elo()).isCloseTo(400 * Math.log10(3), within(1e-5));
        assertThat(ratings.get("a").elo() + ratings.get("b").elo()).isCloseTo(2 * 1114, within(1e-5));
        assertThat(rate(tally, new Pin("b", 1000), Map.of()).get("a").standardError())
                .isCloseTo(Rating.POINTS / Math.sqrt(100 * 0.75 * 0.25), within(1e-5));
        assertThat(ratings.get("a").winRatio()).isEqualTo(0.75);
    }

    @Property(seed = "41")
    void withinACircleExpectedWinsEqualRealOnes(@ForAll long seed) {
        Tally tally = random(seed, 12, 30, 6);
        var ratings = rate(tally);
        int[] circle = Components.circles(Edges.of(tally));
        double[] surplus = new double[circle.length];
        for (int pair = 0; pair < tally.pairs(); pair++) {
            int a = tally.first(pair);
            int b = tally.second(pair);
            if (circle[a] == circle[b]) {
                double chance = ratings.get(tally.names().get(a))
                        .chanceAgainst(ratings.get(tally.names().get(b)));
                double gap = tally.firstWins(pair)
                        + tally.ties(pair) / 2.0
                        - chance * (tally.firstWins(pair) + tally.secondWins(pair) + tally.ties(pair));
                surplus[a] += gap;
                surplus[b] -= gap;
            }
        }
        assertThat(surplus).containsExactly(new double[circle.length], within(1e-5));
    }

    @Property(seed = "42")
    void sparseBattlesInAnyOrderGiveTheSameFiniteRatings(@ForAll long seed) {
        Tally tally = random(seed, 20, 22, 2);
        var backwards = new Tally();
        for (int pair = tally.pairs() - 1; pair >= 0; pair--) {
            backwards.add(
                    tally.names().get(tally.second(pair)),
                    tally.names().get(tally.first(pair)),
                    tally.secondWins(pair),
                    tally.firstWins(pair),
                    tally.ties(pair));
        }
        var other = rate(backwards);

        assertThat(rate(tally).values()).allSatisfy(rating -> {
            assertThat(rating.elo())
                    .isBetween(-3000.0, 5000.0)
                    .isCloseTo(other.get(rating.name()).elo(), within(1e-4));
            assertThat(rating.standardError())
                    .isPositive()
                    .isFinite()
                    .isCloseTo(other.get(rating.name()).standardError(), within(1e-3));
            assertThat(rating.group()).isEqualTo(other.get(rating.name()).group());
        });
    }

    @Test
    void theUndefeatedAndTheWinlessAreExplainedAndMoveNobodyElse() {
        var before = rate(trio());
        Tally tally = trio();
        tally.add("star", "a", 5, 0, 0);
        tally.add("star", "c", 5, 0, 0);
        tally.add("dud", "b", 0, 3, 0);

        var after = rate(tally, null, before);

        assertThat(after.get("star").elo()).isBetween(after.get("a").elo(), 2000.0);
        assertThat(after.get("star").note()).contains("never lost");
        assertThat(after.get("dud").elo()).isCloseTo(after.get("b").elo() - 400 * Math.log10(3 / 0.5), within(1e-4));
        assertThat(after.get("dud").note()).contains("never won");
        before.forEach((name, rating) -> {
            assertThat(after.get(name).elo()).isCloseTo(rating.elo(), within(1e-4));
            assertThat(after.get(name).margin()).isCloseTo(rating.margin(), within(1.5));
            assertThat(after.get(name).note()).isEmpty();
        });
    }

    @Test
    void groupsThatNeverMetAreCentredApartUntilTheyDo() {
        Tally tally = trio();
        tally.add("x", "y", 6, 4, 0);
        var apart = rate(tally);
        assertThat(apart.get("x").note()).contains("never met group 1");
        assertThat(apart.get("x").elo() + apart.get("y").elo()).isCloseTo(2 * 1114, within(1e-4));

        tally.add("x", "c", 0, 4, 0);
        var joined = rate(tally, null, apart);

        assertThat(joined.get("x").group()).isEqualTo(1);
        assertThat(joined.get("y").caveat()).isEqualTo(Rating.Caveat.ONE_SIDED);
        assertThat(joined.get("a").elo()).isCloseTo(apart.get("a").elo(), within(1e-4));
    }

    @Test
    void submissionsKeepTheirScaleWhenTheyMeetALargerGroup() {
        Tally tally = trio();
        tally.add("x", "y", 50_000, 50_000, 0);
        var apart = rate(tally);
        tally.add("x", "a", 300, 100, 0);

        assertThat(rate(tally, null, apart).get("a").elo())
                .isCloseTo(apart.get("a").elo(), within(1e-4));
    }

    @Test
    void theScaleStaysWhenThePinnedModelGoes() {
        Tally tally = trio();
        tally.add("old", "a", 100, 900, 0);
        var pin = new Pin("old", 1114);
        var pinned = rate(tally, pin, Map.of());
        assertThat(pinned.get("old").describe()).isEqualTo("1114 ± 0");

        assertThat(rate(trio(), pin, pinned).get("a").elo()).isCloseTo(1114 + 400 * Math.log10(9), within(1e-4));
    }

    @Test
    void aLongChainAndVeryUnevenCountsStillConverge() {
        var tally = new Tally();
        for (int i = 0; i < 300; i++) {
            long scale = i % 2 == 0 ? 100_000_000 : 1;
            tally.add("m" + i, "m" + (i + 1), 2 * scale, scale, 0);
        }
        tally.add("m300", "last", 1_000_000_000, 1, 0);

        var ratings = rate(tally);

        assertThat(ratings.get("m0").elo() - ratings.get("last").elo())
                .isCloseTo(400 * (300 * Math.log10(2) + 9), within(0.01));
        assertThat(ratings.values()).allMatch(rating -> Double.isFinite(rating.standardError()));
    }

    @Test
    void intervalsCoverTheTruthNineteenTimesInTwenty() {
        var random = new Random(7);
        double[] truth = random.doubles(8, 900, 1300).toArray();
        int covered = 0;
        for (int trial = 0; trial < 300; trial++) {
            var tally = new Tally();
            for (int battle = 0; battle < 1500; battle++) {
                int a = random.nextInt(8);
                int b = (a + 1 + random.nextInt(7)) % 8;
                tally.add(
                        "m" + a,
                        "m" + b,
                        random.nextDouble() < 1 / (1 + Math.pow(10, (truth[b] - truth[a]) / 400))
                                ? Winner.LEFT
                                : Winner.RIGHT);
            }
            var ratings = rate(tally, new Pin("m0", truth[0]), Map.of());
            covered += (int) IntStream.range(1, 8)
                    .filter(i -> Math.abs(ratings.get("m" + i).elo() - truth[i])
                            < ratings.get("m" + i).margin())
                    .count();
        }
        assertThat(covered / 2100.0).isBetween(0.93, 0.97);
    }

    @ParameterizedTest
    @CsvSource({"6000, 0.02", "500, 0.25"})
    void sampledErrorsAreCloseToExactOnes(int pairs, double tolerance) {
        Tally tally = random(3, 200, pairs, 8);
        IntStream.range(0, 199).forEach(i -> tally.add("m" + i, "m" + (i + 1), Winner.TIE));
        var fit = new BradleyTerry(tally);
        List<int[]> all = List.of(IntStream.range(0, 200).toArray());
        double[] mean = new double[200];
        Arrays.fill(mean, 1 / 200.0);

        double[] exact = StandardErrors.of(fit, all, mean, 200);
        double[] sampled = StandardErrors.of(fit, all, mean, 0);

        assertThat(sampled).isNotEqualTo(exact);
        IntStream.range(0, 200).forEach(i -> assertThat(sampled[i] / exact[i]).isCloseTo(1, within(tolerance)));
    }
}
