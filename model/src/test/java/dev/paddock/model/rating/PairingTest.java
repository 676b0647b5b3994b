package dev.paddock.model.rating;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.subject.SubmissionId;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PairingTest {
    private static final SubmissionId SURE = SubmissionId.parse("sure_v1");
    private static final SubmissionId NEAR = SubmissionId.parse("near_v1");
    private static final SubmissionId FAR = SubmissionId.parse("far_v1");
    private static final SubmissionId NEW = SubmissionId.parse("new_v1");

    private final Pairing pairing = new Pairing(
            Map.of("sure_v1", rating(1100, 10), "near_v1", rating(1110, 30), "far_v1", rating(1700, 30)),
            new Random(5));

    private static Rating rating(double elo, double error) {
        return new Rating("", elo, error, 100, 50, 0, 1, null);
    }

    private static Map<SubmissionId, Long> tally(Supplier<SubmissionId> draw) {
        return Stream.generate(draw).limit(10_000).collect(Collectors.groupingBy(id -> id, Collectors.counting()));
    }

    @Test
    void drawsInProportionToVariance() {
        assertThat(tally(() -> pairing.leastCertain(List.of(SURE, NEAR))).get(NEAR))
                .isBetween(8800L, 9200L);
        assertThat(tally(() -> pairing.leastCertain(List.of(SURE, NEAR, NEW))).get(NEW))
                .isGreaterThan(9800L);
    }

    @Test
    void prefersAnEvenMatchWithoutRulingOthersOut() {
        assertThat(tally(() -> pairing.opponent(SURE, List.of(NEAR, FAR))).get(FAR))
                .isBetween(500L, 1500L);
    }
}
