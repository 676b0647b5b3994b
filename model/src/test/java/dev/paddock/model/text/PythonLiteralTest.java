package dev.paddock.model.text;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.paddock.model.problem.BadInputException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class PythonLiteralTest {
    private static Object any(Random random, int depth) {
        return switch (random.nextInt(depth > 3 ? 5 : 7)) {
            case 0 -> null;
            case 1 -> random.nextBoolean();
            case 2 -> (long) random.nextInt();
            case 3 -> random.nextGaussian() * Math.pow(10, random.nextInt(40) - 20);
            case 4 -> text(random);
            case 5 ->
                Stream.generate(() -> any(random, depth + 1))
                        .limit(random.nextInt(4))
                        .toList();
            default -> {
                var map = new LinkedHashMap<String, Object>();
                IntStream.range(0, random.nextInt(4)).forEach(_ -> map.put(text(random), any(random, depth + 1)));
                yield map;
            }
        };
    }

    private static String text(Random random) {
        int[] alphabet = "ax'\"\\\n\t\0{}[],: é😀".codePoints().toArray();
        return random.ints(random.nextInt(6), 0, alphabet.length)
                .mapToObj(i -> Character.toString(alphabet[i]))
                .collect(joining());
    }

    @Property(seed = "51")
    void readsBackWhatItWrites(@ForAll long seed) {
        Object value = any(new Random(seed), 0);

        assertThat(PythonLiteral.parse(PythonLiteral.write(value))).isEqualTo(value);
    }

    @Property(seed = "52", tries = 1000)
    void aDamagedLiteralIsRefusedOrReadsAsAnotherLiteral(@ForAll long seed) {
        var random = new Random(seed);
        var text = new StringBuilder(PythonLiteral.write(Arrays.asList(any(random, 0), any(random, 0))));
        int at = random.nextInt(text.length());
        text.replace(at, at + random.nextInt(3), String.valueOf("\\'\"{}[](,:xuU9e-".charAt(random.nextInt(16))));
        Object value;
        try {
            value = PythonLiteral.parse(text.toString());
        } catch (BadInputException e) {
            assertThat(e).hasMessageContaining(" at ");
            return;
        }
        assertThat(PythonLiteral.parse(PythonLiteral.write(value))).isEqualTo(value);
    }

    @Test
    void readsWhatPythonPrintsAndNothingElse() {
        assertThat(PythonLiteral.parse("{'a': (1, 2.5e-05,), \"it's\": '\\x1b\\u00e9\\U0001f600\\d', 'n': nan}")
                        .toString())
                .isEqualTo("{a=[1, 2.5E-5], it's=\033é😀\\d, n=null}");
        assertThatThrownBy(() -> PythonLiteral.parse("__import__('os')")).isInstanceOf(BadInputException.class);
        assertThatThrownBy(() -> PythonLiteral.parse("[".repeat(100_000))).hasMessageContaining("limit of 32 levels");
    }
}
