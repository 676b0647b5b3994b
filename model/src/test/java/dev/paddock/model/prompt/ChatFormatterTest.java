package dev.paddock.model.prompt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ChatFormatterTest {
    private static final String ANY_ROLE =
            "{{ bos_token }}{% for m in messages %}<{{ m.role }}>{{ m.content }}{% endfor %}<assistant>";
    private static final String STRICT =
            "{% for m in messages %}{% if (m.role == 'user') != (loop.index0 % 2 == 0) %}{{ raise_exception('alternate') }}{% endif %}{% endfor %}"
                    + ANY_ROLE;
    private static final Conversation GREETED = new Conversation("Mara", "User", "A keeper.", "A storm.", List.of())
            .with("Mara", "Come in.")
            .with("User", "Hi.")
            .with("User", "Lit?");

    private static ChatFormatter formatter(String source, boolean serverAddsBeginning) {
        return new ChatFormatter(
                new ChatTemplate(source, Map.of("bos_token", "<s>")),
                true,
                InstantSource.fixed(Instant.EPOCH),
                () -> serverAddsBeginning);
    }

    @Test
    void memoryAndPromptAreTheSystemMessageAndTheBeginningComesOnce() {
        String body = "<system>You are Mara. A keeper.\nA storm.<assistant>Come in.<user>Hi.\n\nLit?<assistant>";

        assertThat(formatter(ANY_ROLE, true).render(GREETED)).isEqualTo(body);
        assertThat(formatter(ANY_ROLE, false).render(GREETED)).isEqualTo("<s>" + body);
    }

    @Test
    void aTemplateThatRefusesOrDropsARoleStillGetsEveryWord() {
        assertThat(formatter(STRICT, true).render(GREETED))
                .isEqualTo("<user>You are Mara. A keeper.\nA storm.\nMara: Come in.\n\nHi.\n\nLit?<assistant>");
        assertThat(formatter(ANY_ROLE.replace("in messages", "in messages if m.role != 'system'"), true)
                        .render(GREETED))
                .startsWith("<user>You are Mara. A keeper.");
    }

    @Test
    void oneThatCannotWorkIsRefusedAtOnce() {
        assertThatThrownBy(() -> formatter("<assistant>", true)).hasMessageContaining("leaves the user's message out");
        assertThatThrownBy(() -> formatter(ANY_ROLE, true).fit(GREETED, 5, String::length))
                .hasMessageContaining("alone is longer");
    }

    @Property(seed = "4", tries = 300)
    void aFittedPromptKeepsItsMarkersAndItsLatestWordsWithinTheLimit(
            @ForAll @IntRange(min = 60, max = 400) int limit,
            @ForAll @IntRange(max = 300) int memory,
            @ForAll @IntRange(max = 12) int turns,
            @ForAll boolean strict) {
        var conversation = new Conversation("Mara", "User", "m".repeat(memory), "A storm.", List.of());
        for (int i = 0; i < turns; i++) {
            conversation = conversation.with(i % 2 == 0 ? "User" : "Mara", "word ".repeat(i * 3));
        }

        Prompt prompt = formatter(strict ? STRICT : ANY_ROLE, true)
                .fit(conversation.with("User", "The end."), limit, String::length);

        assertThat(prompt.text())
                .hasSizeLessThanOrEqualTo(limit)
                .hasSize(prompt.tokens())
                .startsWith("<")
                .endsWith("end.<assistant>");
    }
}
