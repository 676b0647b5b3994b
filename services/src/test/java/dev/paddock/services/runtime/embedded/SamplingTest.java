package dev.paddock.services.runtime.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.paddock.model.prompt.Candidate;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SamplingTest {
    /** Probabilities 0.5, 0.3, 0.15 and 0.05. */
    private static final float[] LOGITS = {(float) Math.log(10), (float) Math.log(6), (float) Math.log(3), 0};

    private static double[] shares(Sampling sampling, Map<Integer, Integer> generated) {
        var random = new Random(1);
        double[] shares = new double[LOGITS.length];
        for (int draw = 0; draw < 20_000; draw++) {
            shares[sampling.draw(LOGITS, new int[] {1}, generated, random)] += 1 / 20_000.0;
        }
        return shares;
    }

    @ParameterizedTest
    @CsvSource({
        "1,   1,    0, 0,    0.5,   0.3,   0.15,  0.05",
        "0,   1,    0, 0,    1,     0,     0,     0",
        "0.5, 1,    0, 0,    0.685, 0.247, 0.062, 0.007",
        "1,   0.75, 0, 0,    0.625, 0.375, 0,     0",
        "1,   1,    3, 0,    0.526, 0.316, 0.158, 0",
        "1,   1,    0, 0.35, 0.625, 0.375, 0,     0",
        "1,   0.6,  2, 0,    1,     0,     0,     0"
    })
    void drawsInTheProportionsThatItsSettingsGive(
            double temperature, double topP, int topK, double minP, double a, double b, double c, double d) {
        assertThat(shares(new Sampling(temperature, topP, topK, minP, 0, 0, 1), Map.of()))
                .containsExactly(new double[] {a, b, c, d}, within(0.012));
    }

    @Test
    void presenceCountsOnceAndFrequencyEveryTime() {
        double half = Math.log(2);

        assertThat(shares(new Sampling(1, 1, 0, 0, half, 0, 1), Map.of(0, 2))[0])
                .isCloseTo(5 / 15.0, within(0.012));
        assertThat(shares(new Sampling(1, 1, 0, 0, 0, half, 1), Map.of(0, 2))[0])
                .isCloseTo(2.5 / 12.5, within(0.012));
    }

    @Test
    void scoresUnderTheModelsOwnDistribution() {
        assertThat(Math.exp(Sampling.logProbability(LOGITS, 1))).isCloseTo(0.3, within(1e-6));
    }

    @Property(seed = "1")
    void textReleasedPieceByPieceEndsAtTheFirstStoppingWord(
            @ForAll @Chars({'a', 'b', '#'}) @StringLength(max = 20) String sampled) {
        List<String> stops = List.of("##", "aba");
        var text = new StoppableText(stops);
        var released = new StringBuilder();

        for (int i = 0; i < sampled.length() && !text.stopped(); i++) {
            text.append(sampled.substring(i, i + 1));
            released.append(text.release(text.stopped() || i == sampled.length() - 1));
        }

        assertThat(released)
                .hasToString(
                        sampled.substring(0, Candidate.firstStop(sampled, stops).orElse(sampled.length())));
    }

    @Test
    void theRepetitionPenaltyCountsThePromptAndPushesBothSignsDown() {
        var greedy = new Sampling(0, 1, 0, 0, 0, 0, 1.5);
        var random = new Random(1);
        assertThat(greedy.draw(new float[] {4, 3, 1}, new int[] {0, 0}, Map.of(), random))
                .isEqualTo(1);
        assertThat(greedy.draw(new float[] {4, 3, 2.5f}, new int[] {0, 0}, Map.of(0, 2, 1, 1), random))
                .as("once, however often it has come")
                .isZero();
        assertThat(greedy.draw(new float[] {-2, -2.5f}, new int[0], Map.of(0, 1), random))
                .isEqualTo(1);
    }
}
