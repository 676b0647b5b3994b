package dev.paddock.services.conversations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.paddock.model.prompt.Conversation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConversationFileTest {
    @TempDir
    Path folder;

    private ConversationFile.Content read(String name, String text) throws IOException {
        return ConversationFile.read(Files.writeString(folder.resolve(name), text));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"bot_name\": \"Mo\", \"memory\": \"A cat.\", \"chat_history\": [{\"sender\": \"User\", \"message\": \"Hi\"}, {\"sender\": \"Mo\", \"message\": \"Yes?\"}, {\"sender\": \"User\", \"message\": \"Note: eat\"}]}",
                "[{\"bot_name\": \"Mo\", \"messages\": [{\"role\": \"system\", \"content\": \"A cat.\"}, {\"role\": \"user\", \"content\": \"Hi\"}, {\"role\": \"assistant\", \"content\": \"Yes?\"}, {\"role\": \"user\", \"content\": \"Note: eat\"}, {\"role\": \"assistant\", \"content\": \"No\"}]}]",
                "Bot name;Memory;Conversation\r\nMo;A cat.;\"Ann: Hi\r\nMo: Yes?\r\nAnn: Note: eat\r\nMo: No\"\r\n"
            })
    void everyLayoutEndsWithTheUsersLastMessage(String text) throws IOException {
        assertThat(read("file", text).conversations())
                .singleElement()
                .extracting(Conversation::transcript)
                .isEqualTo("About Mo: A cat.\nUser: Hi\nMo: Yes?\nUser: Note: eat");
    }

    @Test
    void promptsBecomeOpeningMessages() throws IOException {
        for (var file : Map.of(
                        "a.txt",
                        "One, two\n\nThree\n",
                        "a.csv",
                        "id,prompt\n1,\"One, two\"\n2,\n3,Three",
                        "a.jsonl",
                        "{\"turns\": [\"One, two\", \"Again\"]}\n{\"prompt\": \"Three\"}")
                .entrySet()) {
            assertThat(read(file.getKey(), file.getValue()).conversations())
                    .extracting(Conversation::chatHistory)
                    .containsExactly(
                            List.of(new Conversation.Turn("User", "One, two")),
                            List.of(new Conversation.Turn("User", "Three")));
        }
    }

    @Test
    void whatCouldBeMisreadIsRefused() {
        assertThatThrownBy(() -> read("a.csv", "prompt\nOne, two"))
                .hasMessageContaining("line 2: the row has more cells");
        assertThatThrownBy(() -> read("a.json", "{\"chat_history\": []}")).hasMessageContaining("bot_name is missing");
        assertThatThrownBy(() -> read("a.json", "{\"messages\": [{\"role\": \"tool\", \"content\": \"\"}]}"))
                .hasMessageContaining("\"tool\" is not");
    }

    @Test
    void readsPublishedSets() {
        Path data = Path.of(System.getProperty("shared.data"), "conversations");
        assumeTrue(Files.isDirectory(data), "needs the sample conversations in " + data);

        assertThat(ConversationFile.read(data.resolve("mt-bench.jsonl")).conversations())
                .hasSize(80);
        ConversationFile.Content personas = ConversationFile.read(data.resolve("persona-chat.csv"));
        assertThat(personas.conversations().size() + personas.skipped()).isEqualTo(968);
        assertThat(personas.conversations().getFirst().chatHistory())
                .hasSizeGreaterThan(10)
                .allMatch(turn -> !turn.message().startsWith("User "));
    }

    @Test
    void everyBuiltInConversationWaitsForAReply() {
        assertThat(BuiltIn.Varied.ALL)
                .hasSizeGreaterThan(50)
                .doesNotHaveDuplicates()
                .allMatch(conversation ->
                        conversation.chatHistory().getLast().sender().equals(conversation.userName()));
    }
}
