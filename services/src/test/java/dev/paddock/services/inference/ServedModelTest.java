package dev.paddock.services.inference;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.paddock.model.prompt.Conversation;
import dev.paddock.model.prompt.Reply;
import dev.paddock.services.io.Json;
import dev.paddock.services.testing.LoopbackServer;
import dev.paddock.services.testing.ServicesTest;
import dev.paddock.services.testing.TestWorkspace;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ServedModelTest extends ServicesTest {

    private Reply reply(Map<String, ?> params, Conversation conversation) {
        return new ServedModel(
                        new Address(target.model.url()),
                        fixture.state(fixture.submit(Map.of("runtime", "vllm", "generation_params", params)))
                                .submission())
                .reply(conversation, TestWorkspace.PATIENCE);
    }

    private Reply reply(Map<String, ?> params) {
        return reply(params, Conversation.plain().with("User", "Hello"));
    }

    @Test
    void sendsEveryParameterAndPicksTheLikeliestCandidate() {
        Reply reply = reply(Map.of(
                "temperature",
                0.5,
                "top_p",
                0.9,
                "top_k",
                7,
                "min_p",
                0.1,
                "presence_penalty",
                1,
                "frequency_penalty",
                -1,
                "repetition_penalty",
                1.2,
                "best_of",
                3,
                "max_output_tokens",
                9));

        assertThat(reply.text()).isEqualTo("reply 2");
        assertThat(((ObjectNode) target.model.completions.getFirst()).<JsonNode>without("prompt"))
                .isEqualTo(Json.read("""
                {"model": "tiny-v1", "max_tokens": 9, "n": 3, "temperature": 0.5, "top_p": 0.9, "top_k": 7, "min_p": 0.1,
                 "presence_penalty": 1.0, "frequency_penalty": -1.0, "repetition_penalty": 1.2, "stop": ["\\n"], "logprobs": 1}""", JsonNode.class));
    }

    @Test
    void keepsWithinWhatVllmAccepts() {
        Reply reply = reply(Map.of("temperature", 0, "stopping_words", List.of("#1", "#2", "#3", "#4", "ly")));

        assertThat(target.model.completions.getFirst().path("n").asInt()).isEqualTo(1);
        assertThat(target.model.completions.getFirst().path("stop")).hasSize(4);
        assertThat(reply.text()).as("the fifth word is applied here").isEqualTo("rep");
    }

    @Test
    void truncatesWithTheServersTokenizer() {
        Reply reply = reply(
                Map.of("max_input_tokens", 60),
                Conversation.opening("B", "m").with("User", "old ".repeat(20)).with("User", "new"));

        assertThat(target.model.completions.getFirst().path("prompt").asText()).isEqualTo("About B: m\nUser: new\nB:");
        assertThat(reply.describe()).endsWith("23 prompt tokens, cut to fit max_input_tokens");
    }

    @Test
    void readsLlamaServersShapeOfLogProbabilities() {
        target.model.script.add(exchange -> LoopbackServer.reply(exchange, 200, """
                {"choices": [{"text": "a", "logprobs": {"content": [{"token": "a", "logprob": -3}]}},
                             {"text": "bc", "logprobs": {"content": [{"token": "b", "logprob": -1}, {"token": "c", "logprob": -2}]}}]}"""));

        assertThat(reply(Map.of()).candidates().getFirst()).isEqualTo(new Reply.Scored("bc", -1.5));
    }
}
