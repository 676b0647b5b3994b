package dev.paddock.model.endpoint.rollout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.paddock.model.evaluation.SafetyScore;
import dev.paddock.model.load.compare.Estimate;
import dev.paddock.model.subject.SubmissionId;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RolloutJudgeTest {
    private static final int RUNS = 200;
    private static final RolloutJudge.Facts NOTHING = new RolloutJudge.Facts(null, null, null, 0, 0);
    private static final RolloutPlan USUAL = RolloutPlan.read(Map.of());

    /** Log-normal latencies, each of which remembers the one before as requests in a queue do. */
    private static final class Server {
        private final Random random;
        private final double seconds;
        private final double errorShare;
        private final double memory;
        private double backlog;

        Server(Random random, double seconds, double errorShare, double memory) {
            this.random = random;
            this.seconds = seconds;
            this.errorShare = errorShare;
            this.memory = memory;
            backlog = random.nextGaussian();
        }

        Count answer() {
            backlog = memory * backlog + Math.sqrt(1 - memory * memory) * random.nextGaussian();
            return random.nextDouble() < errorShare
                    ? new Count(1, 1, 0)
                    : new Count(1, 0, Math.round(1e6 * seconds * Math.exp(0.3 * backlog)));
        }
    }

    /** Looks every 10 s, for a day at most. */
    private static Rollout simulate(
            long seed,
            RolloutPlan plan,
            double perSecond,
            double slower,
            double errorShare,
            double memory,
            RolloutJudge.Facts facts) {
        var random = new Random(new SplittableRandom(seed).nextLong());
        var current = new Server(random, 1, 0.001, memory);
        var candidate = new Server(random, 1 + slower, errorShare, memory);
        Rollout rollout = Rollout.begin(1, SubmissionId.parse("a_v2"), plan, "tester", Instant.EPOCH);
        for (int second = 10; second <= 24 * 3600 && rollout.state().open(); second += 10) {
            Step.Sides traffic = Step.Sides.NONE;
            for (long i = Math.round((second - 10) * perSecond); i < Math.round(second * perSecond); i++) {
                traffic = traffic.plus(
                        random.nextInt(100) < rollout.percent()
                                ? new Step.Sides(candidate.answer(), Count.NONE)
                                : new Step.Sides(Count.NONE, current.answer()));
            }
            Instant now = Instant.ofEpochSecond(second);
            rollout = RolloutJudge.judge(rollout, rollout.step().with(traffic, now, plan.stepTime()), facts, now);
        }
        return rollout;
    }

    private static Rollout simulate(RolloutPlan plan, double slower, double errorShare, RolloutJudge.Facts facts) {
        return simulate(1, plan, 10, slower, errorShare, 0.9, facts);
    }

    private static Map<Rollout.State, Long> outcomes(double perSecond, double slower, double memory) {
        List<Rollout> ends = LongStream.range(0, RUNS)
                .mapToObj(seed -> simulate(seed, USUAL, perSecond, slower, 0.001, memory, NOTHING))
                .toList();
        Map<Rollout.State, Long> outcomes =
                ends.stream().collect(Collectors.groupingBy(Rollout::state, Collectors.counting()));
        List<Long> minutes = ends.stream()
                .map(end -> end.step().readUntil().getEpochSecond() / 60)
                .sorted()
                .toList();
        IO.println("%s/s, %s slower, correlation %s: %s after a median of %d min, and 95%% within %d"
                .formatted(
                        perSecond, slower, memory, outcomes, minutes.get(RUNS / 2), minutes.get(RUNS * 95 / 100 - 1)));
        return outcomes;
    }

    @ParameterizedTest
    @ValueSource(doubles = {2, 10})
    void fewEqualVersionsAreRolledBackAndNearlyAllThatAreAQuarterSlower(double perSecond) {
        double memory = 0.9;
        Map<Rollout.State, Long> equal = outcomes(perSecond, 0, memory);

        assertThat(equal.getOrDefault(Rollout.State.ROLLED_BACK, 0L)).isLessThanOrEqualTo(RUNS * 5 / 100);
        assertThat(equal.get(Rollout.State.PROMOTED)).isGreaterThanOrEqualTo(RUNS * 90 / 100);
        assertThat(outcomes(perSecond, 0.25, memory).get(Rollout.State.ROLLED_BACK))
                .isGreaterThanOrEqualTo(RUNS * 95 / 100);
    }

    @Test
    void aQueueWhoseMemoryIsLongerThanABlockStillRollsFewEqualVersionsBack() {
        assertThat(outcomes(10, 0, 0.99).getOrDefault(Rollout.State.ROLLED_BACK, 0L))
                .isLessThanOrEqualTo(RUNS * 5 / 100);
    }

    @Test
    void tooLittleTrafficIsUndecidedAndSaysWhatIsMissing() {
        Rollout quiet = simulate(1, USUAL, 0.0005, 0, 0, 0.9, NOTHING);

        assertThat(quiet.state()).isEqualTo(Rollout.State.UNDECIDED);
        assertThat(quiet.percent()).isEqualTo(10);
        assertThat(quiet.evidence().summary()).contains("too little traffic", "20 replies of each side");
    }

    @Test
    void manyErrorsStopItAtOnceAndAFewMoreThanTheMarginAreNeverPromoted() {
        Rollout broken = simulate(RolloutPlan.read(Map.of("decide", "manual")), 0, 0.5, NOTHING);

        assertThat(broken.state()).isEqualTo(Rollout.State.ROLLED_BACK);
        assertThat(broken.step().readUntil()).isBefore(Instant.ofEpochSecond(31));
        assertThat(LongStream.range(0, 20)
                        .mapToObj(seed ->
                                simulate(seed, USUAL, 10, 0, 0.02, 0.9, NOTHING).state()))
                .doesNotContain(Rollout.State.PROMOTED);
    }

    @Test
    void aManualRolloutOnlyAdvises() {
        RolloutPlan manual = RolloutPlan.read(Map.of("decide", "manual"));

        assertThat(simulate(manual, 0, 0, NOTHING).evidence().summary())
                .endsWith("It waits for a person to promote it.");
        assertThat(simulate(manual, 0.5, 0, NOTHING))
                .matches(rollout -> rollout.percent() == 10)
                .extracting(rollout -> rollout.evidence().summary())
                .asString()
                .endsWith("It waits for a person to roll it back.");
    }

    @ParameterizedTest
    @CsvSource({
        "4000, 500, 1000, PROMOTED",
        "3500, 500, 1000, ROLLED_BACK",
        "0, 500, 1000, UNDECIDED",
        "4000, 300, 1000, ROLLED_BACK",
        "4000, 12, 20, UNDECIDED"
    })
    void safetyAndPreferenceMustBeShownToo(int friendly, int wins, int battles, Rollout.State outcome) {
        var facts = new RolloutJudge.Facts(
                null,
                friendly == 0 ? null : new SafetyScore(friendly, 5000, 0),
                new SafetyScore(4000, 5000, 0),
                wins,
                battles);

        assertThat(simulate(RolloutPlan.read(Map.of("preference", "votes")), 0, 0, facts)
                        .state())
                .isEqualTo(outcome);
    }

    /** Exactly, by following every path that has not yet been ruled out. */
    @Test
    void anIntervalThatIsLookedAtAfterEverySampleLosesTheTruthInAtMostOneRunOfSixty() {
        double[] chance = new double[301];
        chance[0] = 1;
        for (int trials = 1; trials < chance.length; trials++) {
            for (int hits = trials; hits >= 0; hits--) {
                Estimate share = ConfidenceSequence.share(hits, trials);
                chance[hits] = share.low() > 0.3 || share.high() < 0.3
                        ? 0
                        : 0.7 * chance[hits] + (hits == 0 ? 0 : 0.3 * chance[hits - 1]);
            }
        }

        assertThat(1 - DoubleStream.of(chance).sum()).isBetween(0.005, 1 / 60.0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"50,10", "0,50", "100", "10,10", "ten", "10,150"})
    void stepsMustRise(String steps) {
        assertThatThrownBy(() -> RolloutPlan.read(Map.of("steps", steps))).hasMessageContaining("steps");
    }
}
