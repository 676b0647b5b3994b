package dev.paddock.model.prompt;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ReplyTest {
    private static final Prompt PROMPT = new Prompt("", 0, false);

    @Test
    void cutsAtTheEarliestStoppingWordAndScoresOnlyWhatStays() {
        var tokens = List.of(
                new Candidate.Token(" Hi", -1),
                new Candidate.Token("!", -3),
                new Candidate.Token("You:", -50),
                new Candidate.Token("\n", -50));

        assertThat(Candidate.cut(" Hi!You:\n", tokens, List.of("\n", "You:")))
                .isEqualTo(new Candidate("Hi!", -2.0, true));
    }

    @Test
    void picksTheLikeliestCandidateThatSaysSomething() {
        Reply reply = Reply.byLogProbability(
                List.of(
                        new Candidate("a", -2.0, false),
                        new Candidate("", -0.1, false),
                        new Candidate("b", -1.0, false)),
                PROMPT);

        assertThat(reply.text()).isEqualTo("b");
        assertThat(reply.chosenBy()).isEqualTo("mean token log-probability");
    }

    @Test
    void saysSoWhenItHadNoScoresToChooseBy() {
        Reply reply = Reply.byLogProbability(
                List.of(new Candidate("a", null, false), new Candidate("b", null, false)), PROMPT);

        assertThat(reply.text()).isEqualTo("a");
        assertThat(reply.chosenBy()).contains("no log-probabilities");
    }
}
