package dev.paddock.model.submission.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.paddock.model.fields.Documents;
import dev.paddock.model.fields.FieldError;
import dev.paddock.model.fields.InvalidFieldsException;
import dev.paddock.model.prompt.FormatPreset;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SpecReaderTest {
    private static Spec read(Map<String, ?> changes) {
        return SpecReader.read(Documents.overlay(Map.of("model_repo", "acme/chat"), changes), (_, _) -> {});
    }

    private static List<String> errors(Map<String, ?> changes) {
        return catchThrowableOfType(InvalidFieldsException.class, () -> read(changes)).errors().stream()
                .map(FieldError::toString)
                .toList();
    }

    @Test
    void fillsInThePlatformsDefaults() {
        Spec spec = read(Map.of());

        assertThat(spec.generationParams())
                .isEqualTo(new GenerationParams(1.0, 1.0, 0, 40, 0, 0, 1, List.of("\n"), 1024, 64, 8));
        assertThat(List.of(spec.platform(), spec.quantization(), spec.rewardModel()))
                .containsExactly("vllm", "none", "default");
    }

    @Test
    void reportsEveryMistakeTogether() {
        assertThat(errors(Map.of(
                        "generation_params", Map.of("top_p", 0, "best_of", 65, "temprature", 1),
                        "formatter", Map.of("bot_template", "{bot}: {message}"),
                        "top_k", 3)))
                .containsExactlyInAnyOrder(
                        "generation_params.top_p: must be a number above 0, up to 1, not 0",
                        "generation_params.best_of: must be a whole number from 1 to 64, not 65",
                        "generation_params.temprature: unknown key; did you mean generation_params.temperature?",
                        "formatter.bot_template: has the unknown placeholder {bot}; use {bot_name}, {user_name}, {message}",
                        "top_k: unknown key; did you mean generation_params.top_k?");
    }

    @ParameterizedTest
    @CsvSource({
        "temperature, -0.1",
        "temperature, NaN",
        "temperature, 1e999",
        "temperature, '0,7'",
        "min_p, 1.01",
        "top_k, 0",
        "top_k, 2.5",
        "top_k, 1e12",
        "presence_penalty, 2.1",
        "frequency_penalty, -3",
        "max_output_tokens, 0",
        "stopping_words, stop"
    })
    void refusesValuesOutsideTheRules(String key, String value) {
        assertThat(errors(Documents.at("generation_params." + key, value)))
                .singleElement()
                .asString()
                .startsWith("generation_params." + key);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a/b/c", "-a/b", "a/b.", "a--b/c", "a/b..c", "a/b.git", "../b", "a b"})
    void refusesWhatIsNoRepository(String repo) {
        assertThat(errors(Map.of("model_repo", repo)))
                .singleElement()
                .asString()
                .startsWith("model_repo");
    }

    @Test
    void dropsRepeatedStoppingWordsAndKeepsTheirOrder() {
        Spec spec = read(Documents.at("generation_params.stopping_words", List.of("b", "a", "b")));

        assertThat(spec.generationParams().stoppingWords()).containsExactly("b", "a");
    }

    @Test
    void readsKeysAndKeywordsInAnyCase() {
        Spec spec =
                read(Map.of("Quantization", "Q4", "FORMATTER", "ChatML", "Generation-Params", Map.of("Best_Of", "2")));

        assertThat(SpecChange.between(read(Map.of("formatter", "chatml")), spec))
                .map(SpecChange::toString)
                .containsExactly("quantization: none → q4", "generation_params.best_of: 8 → 2");
    }

    @Test
    void takesARepositorysAddressForItsName() {
        assertThat(read(Map.of("model_repo", "https://huggingface.co/acme/chat/"))
                        .modelRepo())
                .isEqualTo("acme/chat");
    }

    @Test
    void aFolderIsNamedByItsLastPart() {
        assertThat(read(Map.of("model_repo", "/models/My Model/")).sourceName()).isEqualTo("My Model");
    }

    @Property(seed = "1")
    void aSpecReadsBackFromItsDocument(
            @ForAll @DoubleRange(max = 5) double temperature,
            @ForAll @StringLength(min = 1, max = 20) String word,
            @ForAll FormatPreset preset) {
        Spec spec = read(Map.of(
                "formatter",
                preset.name(),
                "generation_params",
                Map.of("temperature", temperature, "stopping_words", List.of(word))));

        assertThat(read(spec.toDocument())).isEqualTo(spec);
    }

    @ParameterizedTest
    @CsvSource({
        "temprature, generation_params.temperature",
        "topk, generation_params.top_k",
        "max_new_tokens, generation_params.max_output_tokens",
        "max_inptu_tokens, generation_params.max_input_tokens",
        "model_name, model_name",
        "top_a,",
        "min_k,",
        "length_penalty,",
        "min_output_tokens,",
        "typical_p,"
    })
    void aHintIsGivenForASlipAndNeverForAnotherSetting(String key, String meant) {
        assertThatThrownBy(() ->
                        SpecReader.read(Map.of("model_repo", "a/b", "generation_params", Map.of(key, 1)), (_, _) -> {}))
                .hasMessageEndingWith(meant == null ? "not supported; remove it" : "did you mean " + meant + "?");
    }

    @Test
    void aNumberThatOverflowedIsNotQuotedAsInfinity() {
        assertThat(errors(Map.of("generation_params", Map.of("top_p", Double.POSITIVE_INFINITY))))
                .containsExactly("generation_params.top_p: must be a number above 0, up to 1, not so large a number");
    }

    @Test
    void onlyTheFirstTwentyMistakesAreReported() {
        Map<String, Integer> junk = IntStream.range(0, 4000).boxed().collect(Collectors.toMap(i -> "key" + i, i -> i));

        assertThatThrownBy(() -> SpecReader.read(junk, (_, _) -> {}))
                .isInstanceOfSatisfying(
                        InvalidFieldsException.class,
                        e -> assertThat(e.errors()).hasSize(20))
                .hasMessageEndingWith("and 3,981 more");
    }
}
