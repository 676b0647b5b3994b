package dev.paddock.views.arena;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.battle.Battle;
import dev.paddock.model.battle.Winner;
import dev.paddock.model.evaluator.Role;
import dev.paddock.services.testing.Bench;
import dev.paddock.views.testing.DeskTest;
import java.util.List;
import java.util.Map;
import javafx.beans.property.SimpleBooleanProperty;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ArenaViewModelTest extends DeskTest {
    private ArenaViewModel arena;

    @BeforeEach
    void deployTwo() {
        bench.startEngine();
        bench.deploy();
        bench.deploy();
        arena = new ArenaViewModel(desk.context);
    }

    private List<Battle> battles() {
        return bench.operations.arena().overview().latest();
    }

    @Test
    void namesAppearOnlyAfterTheOneVote() {
        arena.next();
        arena.vote(Winner.LEFT);
        desk.settle();
        assertThat(arena.left().get()).isEqualTo(new ArenaViewModel.Side("A", "reply 7", "", false));
        assertThat(battles()).as("a key pressed before the replies is no vote").isEmpty();

        arena.vote(Winner.RIGHT);
        arena.vote(Winner.LEFT);
        arena.next();
        desk.settle();

        assertThat(battles()).singleElement().satisfies(battle -> {
            assertThat(battle.winner()).isEqualTo(Winner.RIGHT);
            assertThat(arena.right().get().name())
                    .isEqualTo(battle.bout().right().toString());
        });
        assertThat(arena.right().get().won()).isTrue();
        assertThat(arena.right().get().remark()).startsWith("now 1174 ±");
    }

    @Test
    void aFailedBattleKeepsTheUsersMessage() {
        target.model.failNext(1);
        arena.draft().set("Hello there");
        arena.send();
        desk.settle();
        assertThat(arena.error().get()).contains("HTTP 502");

        arena.send();
        desk.settle();

        assertThat(arena.conversation().get().transcript()).endsWith("Hello there");
        assertThat(arena.draft().get()).isEmpty();
        assertThat(arena.phase().get()).isEqualTo(ArenaViewModel.Phase.VOTING);
    }

    @Test
    void theJudgePanelFollowsItsSetUpAndItsBattles() {
        var judge = new JudgeViewModel(desk.context, new SimpleBooleanProperty(true));
        judge.start();
        desk.settle();
        assertThat(judge.error().get()).startsWith("No battle judge is set.");

        bench.evaluator.answer = _ -> "tie";
        bench.use(Role.BATTLES, Map.of());
        judge.count().set("3");
        judge.start();

        Bench.eventually().until(() -> {
            desk.settle();
            return judge.counts().getValue().equals("2 models serving · 0 votes · 3 model-judged")
                    && !judge.running().getValue();
        });
        arena.review(judge.latest().getValue().getFirst());
        assertThat(arena.outcome().get()).startsWith("A tie. Model-judged by http");
    }
}
