package dev.paddock.services.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.prompt.ChatFormatter;
import dev.paddock.model.prompt.ChatTemplate;
import dev.paddock.model.prompt.Conversation;
import dev.paddock.model.prompt.FormatPreset;
import dev.paddock.model.prompt.PromptFormat;
import dev.paddock.model.prompt.Template;
import dev.paddock.model.prompt.jinja.JinjaTemplate;
import dev.paddock.model.prompt.jinja.TemplateException;
import dev.paddock.services.io.Json;
import java.nio.file.Path;
import java.time.InstantSource;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Against Transformers, on the real templates that .ci/models/chat_templates.py has rendered. */
@EnabledIfEnvironmentVariable(named = ChatTemplatesTest.FILE, matches = ".+")
class ChatTemplatesTest {
    static final String FILE = "PADDOCK_CHAT_TEMPLATES";

    /** @param prompt null where Transformers failed */
    record Case(String name, String template, List<Map<String, String>> messages, String prompt) {}

    record Rendered(String now, Map<String, String> tokens, List<Case> cases) {}

    private final Rendered rendered =
            Json.readFile(Path.of(System.getenv(FILE)), Rendered.class).orElseThrow();

    private String render(Case given) {
        try {
            return new JinjaTemplate(given.template())
                    .renderChat(given.messages(), rendered.tokens(), LocalDateTime.parse(rendered.now()));
        } catch (TemplateException e) {
            return given.prompt() == null ? null : e.toString();
        }
    }

    @Test
    void everyPromptIsTheSameToTheCharacterAndEveryRefusalIsOneHereToo() {
        assertThat(rendered.cases()).filteredOn(given -> given.prompt() != null).hasSizeGreaterThan(400);
        assertThat(rendered.cases())
                .allSatisfy(given -> assertThat(render(given)).as(given.name()).isEqualTo(given.prompt()));
    }

    @ParameterizedTest
    @CsvSource({"llama3, llama3, true", "gemma, gemma, false"})
    void aPresetGivesWhatItsFamilysTemplateGives(String preset, String template, boolean system) {
        String source = rendered.cases().stream()
                .filter(given -> given.name().equals(template))
                .findFirst()
                .orElseThrow()
                .template();
        Conversation conversation = new Conversation("Mara", "User", system ? "A keeper." : "", "", List.of())
                .with("User", "Lit?")
                .with("Mara", "Yes.")
                .with("User", "Ships?");
        PromptFormat format = FormatPreset.named(preset).orElseThrow().format();

        assertThat(PromptFormat.of(
                                part -> part == Template.PROMPT || (part == Template.MEMORY && !system)
                                        ? ""
                                        : format.template(part),
                                true)
                        .render(conversation))
                .isEqualTo(new ChatFormatter(
                                new ChatTemplate(source, rendered.tokens()), true, InstantSource.system(), () -> true)
                        .render(conversation));
    }
}
