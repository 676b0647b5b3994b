package dev.paddock.views.rating;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.evaluation.Role;
import dev.paddock.model.rating.Battle;
import dev.paddock.model.rating.Contestants;
import dev.paddock.model.rating.Winner;
import dev.paddock.services.testing.TestWorkspace;
import dev.paddock.views.testing.ViewModelTest;
import java.util.List;
import java.util.Map;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ArenaViewModelTest extends ViewModelTest {
    private final SimpleObjectProperty<Contestants> among = new SimpleObjectProperty<>(Contestants.ALL);

    private ArenaViewModel arena;

    @BeforeEach
    void deployTwo() {
        fixture.startEngine();
        fixture.deploy();
        fixture.deploy();
        arena = new ArenaViewModel(window.context, fixture.services.arena(), among);
    }

    private List<Battle> battles() {
        return fixture.services.evaluations().battles(null).latest();
    }

    private JudgeViewModel judge() {
        return new JudgeViewModel(
                window.context,
                fixture.services.evaluations(),
                fixture.services.actions(),
                among,
                new SimpleBooleanProperty(true));
    }

    @Test
    void namesAppearOnlyAfterTheOneVote() {
        arena.next();
        arena.vote(Winner.LEFT);
        window.settle();
        assertThat(arena.left().get()).isEqualTo(new ArenaViewModel.Side("A", "reply 7", "", false));
        assertThat(battles()).as("a key pressed before the replies is no vote").isEmpty();

        arena.vote(Winner.RIGHT);
        arena.vote(Winner.LEFT);
        arena.next();
        window.settle();

        assertThat(battles()).singleElement().satisfies(battle -> {
            assertThat(battle.winner()).isEqualTo(Winner.RIGHT);
            assertThat(arena.right().get().name())
                    .isEqualTo(battle.pair().right().toString());
        });
        assertThat(arena.right().get().won()).isTrue();
        assertThat(arena.right().get().remark()).startsWith("now 1174 ±");
    }

    @Test
    void aFailedBattleKeepsTheUsersMessage() {
        target.model.failNext(1);
        arena.draft().set("Hello there");
        arena.send();
        window.settle();
        assertThat(arena.error().get()).contains("HTTP 502");

        arena.send();
        window.settle();

        assertThat(arena.conversation().get().transcript()).endsWith("Hello there");
        assertThat(arena.draft().get()).isEmpty();
        assertThat(arena.phase().get()).isEqualTo(ArenaViewModel.Phase.VOTING);
    }

    @Test
    void theJudgePanelFollowsItsSetUpAndItsBattles() {
        JudgeViewModel judge = judge();
        judge.start();
        window.settle();
        assertThat(judge.error().get()).startsWith("No battle judge is set.");

        fixture.evaluator.answer = _ -> "tie";
        fixture.use(Role.BATTLES, Map.of());
        judge.count().set("3");
        judge.start();

        TestWorkspace.eventually().until(() -> {
            window.settle();
            return judge.counts().getValue().equals("2 models serving · 0 votes · 3 model-judged")
                    && !judge.running().getValue();
        });
        arena.review(judge.latest().getValue().getFirst());
        assertThat(arena.outcome().get()).startsWith("A tie. Model-judged by http");
    }

    @Test
    void aVoteIsUndoneOnceAndNotAfterAnotherBattleWasOpened() {
        voteOnce();
        arena.undo();
        window.settle();
        assertThat(battles()).isEmpty();
        assertThat(arena.canUndo().getValue()).isFalse();
        voteOnce();
        arena.review(battles().getFirst());
        arena.undo();
        window.settle();
        assertThat(battles()).hasSize(1);
    }

    @Test
    void onlyModelsOnTheHeadersTargetMeet() {
        fixture.use(Role.BATTLES, Map.of());
        window.context.scope().set("prod");
        JudgeViewModel judge = judge();
        arena.next();
        window.settle();
        judge.start();
        assertThat(arena.error().get()).startsWith("A battle needs two");
        assertThat(judge.error().get()).isEqualTo("Fewer than two models are answering on prod.");
        window.context.scope().set("local");
        window.settle();
        assertThat(judge.answering().getValue()).isEqualTo(2);
    }

    private void voteOnce() {
        arena.next();
        window.settle();
        arena.vote(Winner.LEFT);
        window.settle();
    }
}
