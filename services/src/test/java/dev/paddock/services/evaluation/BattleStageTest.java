package dev.paddock.services.evaluation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.paddock.model.evaluation.Role;
import dev.paddock.model.rating.Battle;
import dev.paddock.model.rating.BattleSource;
import dev.paddock.model.rating.Pool;
import dev.paddock.model.rating.Rating;
import dev.paddock.model.rating.leaderboard.Standing;
import dev.paddock.model.subject.DeploymentName;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.testing.ServicesTest;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BattleStageTest extends ServicesTest {
    private SubmissionId strong;
    private SubmissionId weak;

    /** The fake model's reply is "reply 7" with the default best_of, and "reply 0" with 1. */
    @BeforeEach
    void deployTwo() {
        fixture.startEngine();
        strong = fixture.deploy();
        weak = fixture.submit(Map.of("generation_params", Map.of("best_of", 1)));
        fixture.settle(weak);
        fixture.use(Role.BATTLES, Map.of());
    }

    private List<Rating> judge(int battles) {
        fixture.services.evaluations().judge(List.of(), List.of(), battles).forEach(fixture::followUp);
        return fixture.services.leaderboards().of(Pool.JUDGE).standings().stream()
                .map(Standing::rating)
                .toList();
    }

    @Test
    void aConsistentJudgeDecidesAndPeoplesRatingsAreUntouched() {
        fixture.evaluator.answer = question -> question.contains("Reply 1:\n\"reply 7\"") ? "1" : "2";

        assertThat(judge(10))
                .extracting(Rating::name, Rating::wins)
                .containsExactly(tuple(strong.toString(), 10L), tuple(weak.toString(), 0L));
        assertThat(fixture.evaluator.requests).hasSize(20);
        assertThat(fixture.services.leaderboards().of(Pool.PEOPLE).standings()).isEmpty();
        assertThat(fixture.services.evaluations().battles(null).latest())
                .extracting(Battle::source)
                .containsOnly(BattleSource.JUDGE);
    }

    @Test
    void aJudgeThatAlwaysPicksTheFirstGivesOnlyTies() {
        fixture.evaluator.answer = _ -> "1";
        fixture.evaluator.status = request -> request == 3 ? 502 : 200;

        assertThat(judge(6)).extracting(Rating::battles, Rating::ties).containsExactly(tuple(6L, 6L), tuple(6L, 6L));
    }

    @Test
    void aNewModelGetsItsBattlesAfterDeployment() {
        fixture.evaluator.answer = _ -> "tie";
        fixture.use(Role.BATTLES, Map.of("battles", "4"));

        SubmissionId newcomer = fixture.deploy();
        fixture.followUp(newcomer);

        assertThat(fixture.services.evaluations().battles(null).latest())
                .hasSize(4)
                .allMatch(battle -> battle.pair().left().equals(newcomer));
    }

    @Test
    void theJudgeDoesNotCompete() {
        fixture.use(Role.BATTLES, Map.of("protocol", "submission", "submission", strong.toString()));

        assertThatThrownBy(() -> judge(1)).hasMessageContaining("besides the judge");
    }

    @Test
    void anOpponentThatHasDiedUnnoticedIsPassedOver() {
        SubmissionId dead = fixture.deploy();
        target.servers.existing.remove(DeploymentName.createdFor(dead).value());
        fixture.evaluator.answer = _ -> "tie";

        fixture.services.evaluations().judge(List.of(strong), List.of(), 20).forEach(fixture::followUp);

        assertThat(fixture.services.evaluations().battles(null).latest())
                .hasSize(20)
                .allMatch(battle -> battle.pair().right().equals(weak));
    }
}
