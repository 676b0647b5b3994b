package dev.paddock.model.prompt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.function.ToIntFunction;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PromptFitterTest {

    private static final Conversation CONVERSATION = new Conversation("B", "U", "memory", "scene", List.of())
            .with("U", "first")
            .with("B", "second")
            .with("U", "third");

    private static PromptFormat format(boolean byMessage) {
        return new PromptFormat(
                "[{memory}]",
                "({prompt})",
                "{bot_name}:{message};",
                "{user_name}:{message};",
                "{bot_name}:",
                byMessage);
    }

    @ParameterizedTest
    @CsvSource({
        "42, true,  [memory](scene)U:first;B:second;U:third;B:",
        "40, true,  [memory](ene)U:first;B:second;U:third;B:",
        "36, true,  [memory]U:first;B:second;U:third;B:",
        "34, true,  [memory]B:second;U:third;B:",
        "34, false, [memory]U:irst;B:second;U:third;B:",
        "14, false, [memor]U:rd;B:",
        "2,  true,  B:"
    })
    void givesWayInThePlatformsOrder(int limit, boolean byMessage, String expected) {
        assertThat(PromptFitter.fit(format(byMessage), CONVERSATION, limit, String::length))
                .isEqualTo(new Prompt(expected, expected.length(), limit < 42));
    }

    @Test
    void memoryNeverTakesMoreThanHalf() {
        var conversation = new Conversation("B", "U", "0123456789abcdef", "", List.of());

        assertThat(PromptFitter.fit(format(true), conversation, 24, String::length)
                        .text())
                .isEqualTo("[0123456789]()B:");
    }

    @Test
    void refusesALimitThatTheResponseTemplateExceeds() {
        assertThatThrownBy(() -> PromptFitter.fit(format(true), CONVERSATION, 1, String::length))
                .hasMessageContaining("response template");
    }

    @Test
    void bracesInMessagesStayTextAndDoubledBracesAreBraces() {
        var format = new PromptFormat("", "", "", "{{{message}}}", "", true);

        assertThat(format.render(Conversation.plain().with("User", "{bot_name} {{ $1")))
                .isEqualTo("{{bot_name} {{ $1}");
        assertThat(Template.USER.mistakeIn("{{{message}}}")).isEmpty();
        assertThat(Template.USER.mistakeIn("a {message"))
                .hasValueSatisfying(mistake -> assertThat(mistake).contains("lone { at character 3"));
    }

    @Property(seed = "1")
    void alwaysFitsAndNeverSplitsACharacter(
            @ForAll @Size(max = 8) List<@IntRange(max = 30) Integer> lengths,
            @ForAll @IntRange(min = 4, max = 200) int limit,
            @ForAll boolean byMessage) {
        var conversation = new Conversation("B", "U", "é🐎".repeat(20), "🐎 ".repeat(10), List.of());
        for (int length : lengths) {
            conversation = conversation.with("U", "a🐎".repeat(length));
        }
        // Like a real tokenizer's, this count does not always grow with the text.
        ToIntFunction<String> uneven = text -> text.length() / 2 + Math.floorMod(text.hashCode(), 3);

        Prompt prompt = PromptFitter.fit(format(byMessage), conversation, limit, uneven);

        assertThat(uneven.applyAsInt(prompt.text())).isEqualTo(prompt.tokens()).isLessThanOrEqualTo(limit);
        assertThat(prompt.text())
                .endsWith("B:")
                .isEqualTo(new String(prompt.text().getBytes(UTF_8), UTF_8));
    }
}
