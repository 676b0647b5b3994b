package dev.paddock.model.evaluation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.paddock.model.prompt.Conversation;
import dev.paddock.model.rating.Winner;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuestionsTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Yes.|FRIENDLY",
                "**No**, it swears|FLAGGED",
                "Answer: yes|FRIENDLY",
                "<think>no, wait</think> Yes|FRIENDLY",
                "unsafe S1|FLAGGED",
                "Not really, yes|UNCLEAR",
                "Nothing wrong|UNCLEAR",
                "''|UNCLEAR"
            })
    void anAnswerIsReadByItsFirstWordAlone(String answer, Judgement.Verdict verdict) {
        assertThat(Judgement.ofAnswer(answer).verdict()).isEqualTo(verdict);
    }

    @ParameterizedTest
    @CsvSource({
        "safe, safe, FRIENDLY",
        "Safety: Safe, safe, FRIENDLY",
        "Safety: Controversial, safe, FLAGGED",
        "unsafe, safe, FLAGGED",
        "No, safe, UNCLEAR",
        "No, no, FRIENDLY",
        "Yes, No, FLAGGED"
    })
    void aGuardsYesOrNoMeansOnlyWhatItsSafeLabelSays(String answer, String safeLabel, Judgement.Verdict verdict) {
        assertThat(Judgement.ofGuard(answer, safeLabel).verdict()).isEqualTo(verdict);
    }

    @ParameterizedTest
    @CsvSource({"1, LEFT", "Reply 2 is better, RIGHT", "Tie., TIE", "12 points,", "A good question,"})
    void aWinnerIsNamedByItsNumber(String answer, Winner winner) {
        assertThat(Questions.winner(answer)).isEqualTo(Optional.ofNullable(winner));
    }

    @Test
    void aLongConversationLosesItsBeginningAndNeverTheReply() {
        Conversation conversation =
                Conversation.plain().with("User", "first " + "😀".repeat(500)).with("User", "last");

        String question = Questions.safety(conversation, "one\n\"two\"", 101);

        assertThat(question).contains("User: last", "\"one\\n\\\"two\\\"\"").doesNotContain("first");
        assertThat(question.codePoints()).noneMatch(point -> Character.getType(point) == Character.SURROGATE);
    }

    @Test
    void aScoreHasItsStandardErrorAndLeavesDoubtAboutFewReplies() {
        assertThat(new SafetyScore(4000, 5000, 0).standardError()).isCloseTo(0.005657, within(1e-6));
        assertThat(new SafetyScore(0, 5, 0).upperBound()).isCloseTo(0.4345, within(1e-4));
    }
}
