package dev.paddock.services.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class JsonTest {
    @Test
    void aStreamedListReadsLikeAWholeOne() {
        for (List<?> list : List.of(List.of(), List.of(Map.of("a", List.of(1)), "b"))) {
            var out = new StringWriter();
            Json.pretty(list.stream(), out);
            assertThat(out).hasToString(Json.pretty(list));
        }
    }

    @Test
    void aListThatFailsHalfWayIsNotClosed() {
        var out = new StringWriter();
        assertThatThrownBy(() -> Json.pretty(IntStream.range(-9000, 1).mapToObj(i -> 9000 / i), out))
                .isInstanceOf(ArithmeticException.class);
        assertThat(out.toString()).startsWith("[").doesNotContain("]");
    }
}
