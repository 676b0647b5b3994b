package dev.paddock.app.cli.submission;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.app.testing.ShellTest;
import dev.paddock.services.testing.TinyModel;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SizeCommandTest extends ShellTest {
    @Test
    void saysWhatAModelNeedsAndWhatQuantizingWouldChange() {
        JsonNode size = shell.ok("size", shell.model.toString(), "--gpu-memory-gb", "24", "--json")
                .json();

        assertThat(size.path("gpus").asInt()).isEqualTo(1);
        assertThat(size.path("kv_tokens_low").asLong()
                        * size.path("kv_bytes_per_token").asLong())
                .isBetween(18L << 30, 19L << 30);
        assertThat(size.at("/quantizations/fp8/weight_bytes").asLong())
                .isLessThan(size.path("weight_bytes").asLong());
        assertThat(shell.ok("size", shell.model.toString(), "--gpus", "7").out())
                .contains("does not fit", "cannot be split over 7 GPUs");
        assertThat(shell.run("size", shell.model.toString(), "--gpu-memory-gb", "0")
                        .code())
                .isEqualTo(2);
    }

    @Test
    void anArchitectureThatIsNotKnownReadsUnknown() {
        String model = TinyModel.write(folder.resolve("novel"), Map.of("model_type", "novel"))
                .toString();

        assertThat(shell.ok("size", model).out()).contains("unknown");
        assertThat(shell.ok("size", model, "--json")
                        .json()
                        .path("kv_tokens_high")
                        .isNull())
                .isTrue();
    }

    @Test
    void aSpecWithNoFormatterIsWarnedAboutForAnInstructModel() {
        assertThat(shell.ok("submit", "acme/tiny-instruct", "--dry-run").err()).contains("chat_template");
        assertThat(shell.ok("submit", "acme/tiny-instruct", "--dry-run", "--set", "formatter=plain")
                        .err())
                .doesNotContain("chat_template");
    }
}
