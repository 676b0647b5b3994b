package dev.paddock.model.submission.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.paddock.model.text.Arguments;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServingTest {
    private static Spec read(Map<String, ?> serving) {
        return SpecReader.read(Map.of("model_repo", "acme/chat", "serving", serving), (_, _) -> {});
    }

    @Test
    void argumentsReadTheSameFromALineAndFromAListAndShowAmongTheChanges() {
        Spec spec = read(Map.of("gpus", "2", "server_args", "--max-num-seqs 64 --speculative-config '{\"a\": 1}'"));

        assertThat(spec)
                .isEqualTo(read(Map.of(
                        "gpus", 2, "server_args", List.of("--max-num-seqs", 64, "--speculative-config", "{\"a\": 1}"))))
                .isEqualTo(SpecReader.changed(spec, Map.of()));
        assertThat(SpecChange.between(read(Map.of()), spec))
                .map(SpecChange::path)
                .containsExactly("serving.gpus", "serving.server_args");
        assertThat(read(Map.of()).toDocument()).doesNotContainKey("serving");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "gpus|0|from 1 to 128",
                "replicas|65|from 1 to 64",
                "gpu_type|a b|a label value",
                "image|$(X)|an image",
                "max_model_len|1000|at least max_input_tokens plus max_output_tokens, which is 1088",
                "server_args|--api_key=abc|holds a credential",
                "server_args|--host 0.0.0.0|which Paddock sets",
                "server_args|--tensor_parallel_size=2|set serving.gpus instead",
                "server_args|--x \"open|not closed",
                "server_args|enforce-eager|must begin with a flag",
                "gpu|2|did you mean serving.gpus"
            })
    void aMistakeIsNamedAtItsField(String key, String value, String message) {
        assertThatThrownBy(() -> read(Map.of(key, value))).hasMessageContainingAll("serving." + key, message);
    }

    @Property(seed = "2")
    void anyWordsSurviveBeingShownOnOneLine(@ForAll List<@Chars({'a', ' ', '\'', '"', '\\', '$', '-'}) String> words) {
        assertThat(Arguments.split(Arguments.join(words))).contains(words);
    }
}
