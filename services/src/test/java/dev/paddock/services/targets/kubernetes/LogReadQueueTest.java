package dev.paddock.services.targets.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LogReadQueueTest {
    private Instant now = Instant.parse("2026-05-04T10:00:00Z");
    private final LogReadQueue queue = new LogReadQueue(() -> now);

    /** Each reader asks twice a second, always in the same order. */
    private Map<Integer, Integer> readsIn(int seconds, int readers) {
        var reads = new HashMap<Integer, Integer>();
        for (int tick = 0; tick < 2 * seconds; tick++, now = now.plusMillis(500)) {
            IntStream.range(0, readers)
                    .filter(reader -> queue.take("reader " + reader, 1))
                    .forEach(reader -> reads.merge(reader, 1, Integer::sum));
        }
        return reads;
    }

    @Test
    void aFewReadersNeverWait() {
        assertThat(readsIn(60, 2).values()).containsExactly(120, 120);
    }

    @Test
    void manyShareTheRateEvenly() {
        assertThat(readsIn(500, 500))
                .hasSize(500)
                .allSatisfy((_, reads) -> assertThat(reads).isBetween(4, 5));
    }
}
