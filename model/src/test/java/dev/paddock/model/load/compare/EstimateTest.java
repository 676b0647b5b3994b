package dev.paddock.model.load.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EstimateTest {
    private static double[] skewed(RandomGenerator random, int count) {
        return DoubleStream.generate(() -> Math.exp(random.nextGaussian()))
                .limit(count)
                .sorted()
                .toArray();
    }

    @ParameterizedTest
    @CsvSource({"0.5, 6", "0.95, 72"})
    void aPercentileNeedsEnoughSamplesForAnInterval(double share, int fewest) {
        var random = new SplittableRandom(1);
        assertThat(Estimate.quantile(skewed(random, fewest - 1), share).high()).isNull();
        assertThat(Estimate.quantile(skewed(random, fewest), share).high()).isNotNull();
    }

    @ParameterizedTest
    @CsvSource({"0.5, 30", "0.95, 300"})
    void equalServersAreCalledDifferentAtMostOneTimeInTwenty(double share, int count) {
        var random = new SplittableRandom(1);
        long alarms = Stream.generate(() -> Estimate.quantile(skewed(random, count), share)
                        .minus(Estimate.quantile(skewed(random, count), share)))
                .limit(2000)
                .filter(change -> change.low() > 0 || change.high() < 0)
                .count();
        assertThat(alarms).isBetween(10L, 100L);
    }

    @Test
    void aDifferenceOfSharesFollowsNewcombe() {
        Estimate change = Estimate.share(56, 70).minus(Estimate.share(48, 80));
        assertThat(change.low()).isCloseTo(0.0524, within(1e-4));
        assertThat(change.high()).isCloseTo(0.3339, within(1e-4));
    }

    @Test
    void theIntervalOfARateHoldsTheTrueOneAboutNineteenTimesInTwenty() {
        var random = new SplittableRandom(1);
        long held = Stream.generate(() -> Estimate.rate(
                        DoubleStream.iterate(
                                        random.nextExponential() / 20,
                                        time -> time < 10,
                                        time -> time + random.nextExponential() / 20)
                                .toArray(),
                        10))
                .limit(1000)
                .filter(rate -> rate.low() < 20 && 20 < rate.high())
                .count();
        assertThat(held).isBetween(925L, 975L);
    }
}
