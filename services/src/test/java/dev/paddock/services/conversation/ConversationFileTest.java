package dev.paddock.services.conversation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.paddock.model.prompt.Conversation;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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
        assertThatThrownBy(() -> read("a.json", "{\"chat_history\": [{\"sender\": \"Mo\", \"message\": \"Hi\"}]}"))
                .hasMessageContaining("bot_name is missing");
        assertThatThrownBy(() -> read("a.json", "{\"messages\": [{\"role\": \"narrator\", \"content\": \"x\"}]}"))
                .hasMessageContaining("\"narrator\" is not");
        assertThatThrownBy(() -> read("a.json", "{\"prompt\": [\"one\", \"two\"]}"))
                .hasMessageContaining("one prompt to a record");
        assertThatThrownBy(() -> read("a.txt", "```\nOne\n```")).hasMessageContaining("code fence");
        assertThatThrownBy(() -> read("a.csv", "7,Hi\nid,prompt\n8,Yo"))
                .hasMessageContaining("line 1: there is a row above the header");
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

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        {"conversations": [{"from": "system", "value": "Be dry."}, {"from": "human", "value": "Hi"}, {"from": "gpt", "value": "Yes?"}, {"from": "human", "value": "Tea?"}, {"from": "gpt", "value": "ANSWER"}]} | About Assistant: Be dry.~User: Hi~Assistant: Yes?~User: Tea?
        {"instruction": "Shorten it.", "input": "A long day", "output": "ANSWER", "text": "Shorten it. ANSWER"} | User: Shorten it.~~A long day
        {"instruction": "Tea?", "input": "", "system": "Be dry.", "history": [["Hi", "Yes?"]], "output": "ANSWER"} | About Assistant: Be dry.~User: Hi~Assistant: Yes?~User: Tea?
        {"prompt": [{"role": "user", "content": "Tea?"}], "chosen": [{"role": "assistant", "content": "ANSWER"}]} | User: Tea?
        {"messages": [{"role": "user", "content": [{"type": "text", "text": "Tea?"}, {"type": "image_url", "image_url": {}}]}]} | User: Tea?
        {"messages": [{"role": "user", "content": "Rain?"}, {"role": "assistant", "content": null, "tool_calls": [{}]}, {"role": "tool", "content": "ANSWER"}, {"role": "assistant", "content": "ANSWER"}]} | User: Rain?
        {"custom_id": "1", "body": {"messages": [{"role": "developer", "content": "Be dry."}, {"role": "user", "content": "Tea?"}]}} | About Assistant: Be dry.~User: Tea?
        {"custom_id": "1", "body": {"prompt": "Tea?"}} | User: Tea?
        {"turns": [{"content": "Tea?"}]} | User: Tea?
        {"text": "### Human: Tea?### Assistant: ANSWER"} | User: Tea?
        {"text": "<s>[INST] <<SYS>>\\nBe dry.\\n<</SYS>>\\n\\nHi [/INST] Yes? </s><s>[INST] Tea? [/INST] ANSWER </s>"} | About Assistant: Be dry.~User: Hi~Assistant: Yes?~User: Tea?
        `{"text": "<|im_start|>user\\nTea?<|im_end|>\\n<|im_start|>assistant\\nANSWER<|im_end|>"}` | User: Tea?
        `{"text": "<|begin_of_text|><|start_header_id|>user<|end_header_id|>\\n\\nTea?<|eot_id|><|start_header_id|>assistant<|end_header_id|>\\n\\nANSWER"}` | User: Tea?
        `{"text": "<|system|>\\nBe dry.</s>\\n<|user|>\\nTea?</s>\\n<|assistant|>\\nANSWER</s>"}` | About Assistant: Be dry.~User: Tea?
        {"text": "<bos><start_of_turn>user\\nTea?<end_of_turn>\\n<start_of_turn>model\\nANSWER<end_of_turn>"} | User: Tea?
        {"text": "Human: Is <s> right?\\n\\nif x:\\n    y()\\n\\nAssistant: ANSWER"} | User: Is <s> right?~~if x:~    y()
        {"bot_name": "Mo", "prompt": "At dusk.", "message": "Tea?"} | At dusk.~User: Tea?
        {"bot_name": "Mo", "chat_history": [{"sender": "Mo", "message": "Yes?"}], "message": "Tea?"} | Mo: Yes?~User: Tea?
        {"bot_name": "Mo", "conversation": "Mo: Yes?\\nAnn: Tea?\\nMo: ANSWER"} | Mo: Yes?~User: Tea?
        {"conversation": "At dusk.\\nSystem: Be dry.\\nAssistant: Yes?\\nAnn: Tea?"} | About Assistant: Be dry.~At dusk.~Assistant: Yes?~User: Tea?
        {"conversation": "[ {'role': 'user', 'content': 'Tea?'} ]"} | User: Tea?
        {"conversation": "Translate: tea"} | User: Translate: tea
        """)
    void readsTheCommonLayoutsAndNeverTheirAnswers(String record, String transcript) throws IOException {
        assertThat(read("a.jsonl", record).conversations())
                .singleElement()
                .extracting(Conversation::transcript)
                .isEqualTo(transcript.replace('~', '\n'));
    }

    @Test
    void aTableIsATableEvenAsUnicodeText() throws IOException {
        Path file = Files.writeString(
                folder.resolve("a.txt"), "Prompt\tBot name\r\nTea, please\tMo\r\n", StandardCharsets.UTF_16);

        assertThat(ConversationFile.read(file).first())
                .isEqualTo("The first has 1 message, and asks Mo to answer \"Tea, please\".");
    }

    @Test
    void whateverIsLeftOutIsNamed() throws IOException {
        ConversationFile.Content content = read("a.jsonl", """
            // from the test run
            {"id": 1, "messages": [{"role": "user", "content": [{"type": "text", "text": "Tea?"}, {"type": "image"}]}, {"role": "assistant", "content": "No"}]}
            {"id": 2, "messages": []}
            {"custom_id": "3", "body": {"model": "m", "prompt": "Cake?"}}
            """);

        assertThat(content.notes())
                .containsExactly(
                        "Left out 1 line of comment (line 1).",
                        "Left out 1 message part other than text (line 2).",
                        "Left out 1 answer to the last message (line 2).",
                        "Left out 1 record with no message to answer (line 3).",
                        "Ignored the keys id, custom_id, body.model.");
    }
}
