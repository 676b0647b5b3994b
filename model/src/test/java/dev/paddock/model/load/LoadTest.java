package dev.paddock.model.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoadTest {
    private static LoadPlan plan(Map<String, String> values) {
        return LoadPlan.read(values, StressPlan.STANDARD);
    }

    private static Sample sample(int second, double latency, double firstToken, double lag) {
        return new Sample(
                second + 1,
                Instant.ofEpochSecond(second),
                latency,
                Sample.Outcome.OK,
                200,
                null,
                10,
                20,
                new Sample.Timings(firstToken, firstToken, 0.01, lag));
    }

    private static StressRound round(Conditions conditions, Sample... samples) {
        return new StressRound(1, samples.length, 1, List.of(samples), null, conditions);
    }

    @ParameterizedTest
    @CsvSource({"8, 780, ''", "8, 875, ''", "8, 950, 60.0%", "1, 780, 78.0%", "1, 200, ''"})
    void candidatesThatShareTheirPromptAreNoFlattery(double candidates, double hits, String share) {
        var readings = List.of(
                new ServerReading(0, null, null, null, 0.0, 0.0, null, 0.0),
                new ServerReading(1, null, null, null, 1000.0, hits, null, candidates));

        String warnings = String.join(
                "",
                LoadFigures.of(round(new Conditions(plan(Map.of()), readings, 0, 0, null), sample(0, 3, 1, 0)))
                        .warnings());

        assertThat(warnings)
                .isEqualTo(
                        share.isEmpty()
                                ? ""
                                : "The prefix cache held " + share
                                        + " of the prompt tokens, which flatters the result.");
    }

    @Test
    void everyMistakeInAPlanIsNamedAtOnce() {
        assertThatThrownBy(() -> plan(Map.of(
                        "rate",
                        "5",
                        "concurrency",
                        "2",
                        "duration",
                        "0",
                        "first_token_budget",
                        "1",
                        "prompts",
                        "a.txt",
                        "prompt_tokens",
                        "9")))
                .hasMessageContainingAll("concurrency", "duration", "needs stream", "generated prompts");
        assertThatThrownBy(() -> plan(Map.of("arrivals", "poisson"))).hasMessageContaining("rate");
    }

    @Test
    void poissonGapsAreExponentialAroundTheRate() {
        LoadPlan plan = plan(Map.of("arrivals", "poisson", "rate", "50"));
        var random = new SplittableRandom(1);
        double[] gaps = DoubleStream.generate(() -> plan.gap(random))
                .limit(20_000)
                .sorted()
                .toArray();
        assertThat(Arrays.stream(gaps).average().orElseThrow()).isCloseTo(0.02, withinPercentage(3));
        assertThat(gaps[gaps.length / 2]).isCloseTo(0.02 * Math.log(2), withinPercentage(3));
        assertThat(plan(Map.of("rate", "50")).gap(random)).isEqualTo(0.02);
    }

    @Test
    void goodputCountsOnlyHealthyRepliesWithinBothBudgets() {
        var failed = new Sample(4, Instant.ofEpochSecond(3), 1.0, Sample.Outcome.HTTP_ERROR, 502, "", null, null);
        LoadFigures load = LoadFigures.of(round(
                Conditions.before(plan(Map.of("stream", "yes", "budget", "2", "first_token_budget", "0.5"))),
                sample(0, 1, 0.1, 0),
                sample(1, 2.5, 0.1, 0),
                sample(2, 1, 0.9, 0),
                failed));
        assertThat(load)
                .extracting(
                        LoadFigures::seconds,
                        LoadFigures::throughput,
                        LoadFigures::goodput,
                        LoadFigures::tokensPerSecond)
                .containsExactly(4.0, 0.75, 0.25, 15.0);
        assertThat(load.failures()).isEqualTo(Map.of("http_error 502", 1L));
        assertThat(load.warnings()).isEmpty();
    }

    @Test
    void saysWhenTheClientCouldNotKeepUp() {
        LoadPlan plan = plan(Map.of("rate", "1"));
        assertThat(LoadFigures.of(round(Conditions.before(plan), sample(0, 1, 0.6, 0.5)))
                        .clientLimit())
                .contains("late");
        assertThat(LoadFigures.of(round(new Conditions(plan, List.of(), 0.95, 0, null), sample(0, 3, 1, 0)))
                        .clientLimit())
                .contains("95.0%");
        assertThat(LoadFigures.of(round(new Conditions(plan, List.of(), 0.4, 0.5, null), sample(0, 3, 1, 0)))
                        .clientLimit())
                .contains("waited");
        assertThat(LoadFigures.of(round(new Conditions(plan, List.of(), 0.4, 0.01, null), sample(0, 3, 1, 0.01)))
                        .clientLimit())
                .isNull();
    }

    @Test
    void quickFailuresDoNotHelpARoundThroughItsGate() {
        var quick = new Sample(2, Instant.EPOCH, 0.001, Sample.Outcome.HTTP_ERROR, 502, "", null, null);
        StressRound round = round(null, sample(0, 5, 1, 0), quick, quick);
        assertThat(new Gate(Map.of(50, 4.0), 2).breach(round)).contains(50);
        assertThat(new Gate(Map.of(), 2).tooManyFailures(round)).isFalse();
        assertThat(new Gate(Map.of(), 1).tooManyFailures(round)).isTrue();
        assertThat(new Gate(Map.of(), 9).tooManyFailures(round(null, quick)))
                .as("with no reply at all")
                .isTrue();
    }
}
