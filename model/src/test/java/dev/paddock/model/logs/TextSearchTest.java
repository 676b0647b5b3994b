package dev.paddock.model.logs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.paddock.model.problem.BadInputException;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class TextSearchTest {
    private static final List<String> PIECES = List.of(
            "a", "b", "A", "ab", " ", ".", "*", "?", "+", "(", ")", "[ab]", "[^a]", "[)]", "|", "{2}", "{0,1}", "\\d",
            "\\.", "\\b", "^", "$", "1");

    @Property(seed = "61", tries = 2000)
    void theQuickSearchNeverRulesOutAMatch(@ForAll long seed) {
        var random = new Random(seed);
        String pattern = random.ints(1 + random.nextInt(6), 0, PIECES.size())
                .mapToObj(PIECES::get)
                .collect(joining());
        com.google.re2j.Pattern plain;
        try {
            plain = com.google.re2j.Pattern.compile(pattern, com.google.re2j.Pattern.CASE_INSENSITIVE);
        } catch (com.google.re2j.PatternSyntaxException e) {
            assertThatThrownBy(() -> TextSearch.regex(pattern)).isInstanceOf(BadInputException.class);
            return;
        }
        Predicate<String> search = TextSearch.regex(pattern);
        for (int i = 0; i < 20; i++) {
            String line = random.ints(random.nextInt(6), 0, 6)
                    .mapToObj(at -> "abB .1".substring(at, at + 1))
                    .collect(joining());
            assertThat(search.test(line))
                    .as(pattern + " in " + line)
                    .isEqualTo(plain.matcher(line).find());
        }
    }

    @Test
    void aPatternThatWouldBacktrackForEverEndsAndOneThatWouldFillMemoryIsRefused() {
        assertThat(TextSearch.regex("(a+)+$").test("a".repeat(20_000) + "!")).isFalse();
        assertThatThrownBy(() -> TextSearch.regex("((a{999}){999}){999}")).hasMessageContaining("over the limit");
        assertThat(TextSearch.neededText("shard \\d+ timed out?")).isEqualTo(" timed ou");
    }
}
