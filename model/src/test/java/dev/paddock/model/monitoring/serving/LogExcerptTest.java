package dev.paddock.model.monitoring.serving;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.logs.LogLine;
import java.util.List;
import org.junit.jupiter.api.Test;

class LogExcerptTest {
    @Test
    void theErrorsOfLlamaServerAreFoundAndWalked() {
        List<String> lines = List.of(
                "0.00.004.156 I srv main: loading model E 1",
                "0.00.005.581 E gguf_init_from_file: failed to open",
                "vitamin E is fine",
                "[bvdlz] 12.00.006.267 E srv main: exiting");
        LogExcerpt excerpt = LogExcerpt.of(
                        lines, lines.stream().map(LogLine.Level::of).toList(), 0)
                .atFirstError();
        assertThat(excerpt.errors()).containsExactly(1, 3);
        assertThat(excerpt.moment()).isEqualTo(1);
        assertThat(excerpt.errorFrom(1, 1)).contains(3);
        assertThat(excerpt.errorFrom(3, -1)).contains(1);
        assertThat(excerpt.errorFrom(3, 1)).isEmpty();
    }
}
