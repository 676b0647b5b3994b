package dev.paddock.services.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.paddock.model.problem.BadInputException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class DocumentFilesTest {
    private static final Map<String, Object> EXPECTED =
            Map.of("name", "café", "params", Map.of("stop", List.of("\n", "no"), "p", 0.001));
    private static final List<String> TEXTS = List.of(
            "# a title\n\nname: café\nparams:\n  stop: [\"\\n\", no]\n  p: 1e-3\n",
            "\n// a title\n{\n\t\"name\": \"café\", // a comment\n\t\"params\": {\"stop\": [\"\\n\", \"no\"], \"p\": 0.001},\n}\n");

    @TempDir
    Path folder;

    private Map<?, ?> read(byte[] bytes) throws IOException {
        return DocumentFiles.read(Files.write(folder.resolve("spec"), bytes));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void readsTheSameHoweverItWasSaved(String encoding) throws IOException {
        for (String text : TEXTS) {
            for (String saved : List.of(text, "\uFEFF" + text, text.replace("\n", "\r\n"), text.replace("\n", "\r"))) {
                assertThat(read(saved.getBytes(Charset.forName(encoding)))).isEqualTo(EXPECTED);
            }
        }
    }

    static Stream<Arguments> refused() {
        return Stream.of(
                Arguments.of("a: 1\na: 2", "line 2: the key \"a\" appears twice"),
                Arguments.of("{\"a\": 1,\n\"a\": 2}", "line 2: not valid JSON: the key a appears twice"),
                Arguments.of("{\"a\": 1} {\"a\": 2}", "not valid JSON"),
                Arguments.of("a: 1\nstop: ['\\n']", "line 2: \\n is a line break only inside double quotes"),
                Arguments.of("template: {bot_name}: hello", "double quotes"),
                Arguments.of("a: 1\n---\na: 2", "a second document"),
                Arguments.of("a:\u00A01\nb: 2", "no-break spaces"),
                Arguments.of("```yaml\na: 1\n```", "Markdown code fence"),
                Arguments.of("response_template: ### Response:\nb: 1", "response_template has no value"),
                Arguments.of("- a\n- b", "must hold keys and values"),
                Arguments.of("a: &loop [*loop]", "anchors"),
                Arguments.of("a: " + "[".repeat(5000), "nested deeper"),
                Arguments.of("{\"a\": " + "[".repeat(5000), "nested too deeply"),
                Arguments.of("a: " + "x".repeat(1_000_000), "larger than the limit of 1 MB"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("refused")
    void refusesWhatCouldBeMisread(String text, String cause) {
        assertThatThrownBy(() -> read(text.getBytes(UTF_8)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void refusesALegacyEncodingRatherThanGuess() {
        assertThatThrownBy(() -> read("name: café".getBytes(StandardCharsets.ISO_8859_1)))
                .hasMessageContaining("Save it as UTF-8");
    }

    @Property(seed = "1", tries = 1000)
    void anyTextIsReadOrRefusedByCause(
            @ForAll
                    @Chars({
                        'a', '1', ':', ' ', '\n', '-', '[', ']', '{', '}', '"', '\'', '&', '*', '!', '|', '\\', '.',
                        '?', '%'
                    })
                    @StringLength(max = 30)
                    String text) {
        try {
            DocumentFiles.yaml(text, "spec");
        } catch (BadInputException refused) {
            assertThat(refused).hasMessageStartingWith("spec");
        }
    }

    @Test
    void aFailedWriteLeavesTheOldFileAndNoOther() throws IOException {
        Path file = Files.writeString(folder.resolve("report.csv"), "old");

        assertThatThrownBy(() -> SafeFiles.write(file, out -> {
                    out.write("new");
                    throw new IOException("No space left on device");
                }))
                .hasMessageContainingAll("report.csv", "No space left");

        assertThat(file).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("report.csv");
    }

    @Test
    void deletingATreeDoesNotFollowLinks() throws IOException {
        Path kept = Files.writeString(
                Files.createDirectory(folder.resolve("theirs")).resolve("model"), "precious");
        Path ours = Files.createDirectory(folder.resolve("ours"));
        Files.createSymbolicLink(ours.resolve("link"), kept.getParent());

        SafeFiles.deleteTree(ours);

        assertThat(ours).doesNotExist();
        assertThat(kept).hasContent("precious");
    }
}
