package dev.paddock.services.inference;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.paddock.model.evaluation.Role;
import dev.paddock.model.prompt.Conversation;
import dev.paddock.model.prompt.Reply;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Action;
import dev.paddock.model.submission.Status;
import dev.paddock.services.testing.FakeTarget;
import dev.paddock.services.testing.ServicesTest;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RewardTest extends ServicesTest {
    @BeforeEach
    void preferTheThirdCandidate() {
        fixture.startEngine();
        fixture.evaluator.score = text -> text.contains("reply 2") ? 4 : -1;
    }

    private Reply chat(SubmissionId id) {
        return fixture.services.chat().chat(id, Conversation.plain().with("User", "x".repeat(900) + " the end"));
    }

    @ParameterizedTest
    @CsvSource({"classify,", "pooling, classify", "pooling, token_classify", "rerank,"})
    void theHighestRewardWinsAndEveryCandidateHasItsScore(String protocol, String task) {
        SubmissionId id = fixture.deploy();
        fixture.use(
                Role.REWARD,
                Map.of(
                        "protocol",
                        protocol,
                        "task",
                        requireNonNullElse(task, ""),
                        "max_chars",
                        "300",
                        "url",
                        fixture.evaluator.url() + "/v1/"));

        Reply reply = chat(id);

        assertThat(reply.candidates())
                .hasSize(8)
                .startsWith(new Reply.Scored("reply 2", 4.0), new Reply.Scored("reply 0", -1.0));
        assertThat(reply.describe()).startsWith("best of 8 by reward model");
        assertThat(fixture.evaluator.requests.getLast().toString())
                .contains("the end")
                .doesNotContain("x".repeat(300));
        assertThat(fixture.evaluator.keys)
                .as("the judge's key is not sent here")
                .containsOnly("null");
    }

    @Test
    void aSpecCanPassItOver() {
        fixture.use(Role.REWARD, Map.of());
        SubmissionId id = fixture.submit(Map.of("reward_model", "logprob"));
        fixture.settle(id);

        assertThat(chat(id).text()).isEqualTo("reply 7");
        assertThat(fixture.evaluator.requests).isEmpty();
    }

    @Test
    void whenItIsDownChatSaysSoAndADeploymentWaits() {
        SubmissionId first = fixture.deploy();
        fixture.use(Role.REWARD, Map.of());
        fixture.evaluator.status = _ -> 503;
        assertThat(chat(first).chosenBy()).startsWith("mean token log-probability (Reward model: HTTP 503");

        SubmissionId second = fixture.submit();
        assertThat(fixture.settle(second)).isEqualTo(Status.PENDING);
        assertThat(fixture.state(second).problem().orElseThrow().cause()).startsWith("Reward model");

        fixture.evaluator.status = _ -> 200;
        fixture.evaluator.requests.clear();
        fixture.act(Action.RETRY, second);
        assertThat(fixture.settle(second)).isEqualTo(Status.DEPLOYED);
        assertThat(fixture.evaluator.requests)
                .as("each stress request is a full reply")
                .hasSize(1 + FakeTarget.STRESS_REQUESTS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"http://user:pass@127.0.0.1:1", "http://127.0.0.1:1/?key=abc"})
    void aKeyInTheUrlIsRefused(String url) {
        assertThatThrownBy(() -> fixture.use(Role.REWARD, Map.of("url", url)))
                .hasMessageContaining("PADDOCK_REWARD_KEY");
    }
}
