package dev.paddock.services.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.paddock.model.access.Token;
import dev.paddock.model.evaluation.Role;
import dev.paddock.model.evaluation.SafetyScore;
import dev.paddock.model.policy.Policy;
import dev.paddock.model.problem.ForbiddenException;
import dev.paddock.model.rating.Rating;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Action;
import dev.paddock.model.submission.RankingRule;
import dev.paddock.model.submission.Status;
import dev.paddock.model.targets.TargetId;
import dev.paddock.services.access.ApiSubmissions;
import dev.paddock.services.evaluation.SafetyTable;
import dev.paddock.services.testing.ServicesTest;
import dev.paddock.services.testing.TestWorkspace;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DeploymentManagerTest extends ServicesTest {
    private static final String TARGET = TargetId.LOCAL;

    private SubmissionId best;
    private SubmissionId good;
    private SubmissionId weak;
    private SubmissionId worst;

    @BeforeEach
    void deployFour() {
        fixture.startEngine();
        best = fixture.deploy();
        good = fixture.deploy();
        weak = fixture.deploy();
        worst = fixture.deploy();
    }

    private void fight() {
        fixture.importCounts(
                best + "," + good + ",2520,2480", good + "," + weak + ",3500,1500", weak + "," + worst + ",3500,1500");
    }

    private List<String> preview(Map<String, String> rules) {
        return fixture.services.manager().preview(TARGET, Policy.read(false, rules)).stream()
                .map(finding -> finding.id() + (finding.due() ? " goes" : ": " + finding.spared()))
                .toList();
    }

    private void enforce(boolean on, Map<String, String> rules) {
        fixture.services.manager().save(TARGET, Policy.read(on, rules));
        fixture.services.manager().enforce();
    }

    private List<Status> statuses() {
        return Stream.of(best, good, weak, worst).map(fixture::settle).toList();
    }

    @Test
    void doesNothingUntilSwitchedOnAndThenKeepsToItsCap() {
        fight();
        var rules = Map.of("top_k", "1", "max_removals", "1");
        assertThat(preview(rules))
                .as("the second overlaps the first")
                .containsExactly(worst + " goes", weak + ": the cap of 1 removal an hour");
        enforce(false, rules);
        assertThat(statuses()).containsOnly(Status.DEPLOYED);

        enforce(true, rules);
        fixture.settle(worst);
        enforce(true, rules);

        assertThat(statuses()).containsExactly(Status.DEPLOYED, Status.DEPLOYED, Status.DEPLOYED, Status.INACTIVE);
        assertThat(fixture.services.history().of(worst).getLast()).satisfies(entry -> {
            assertThat(entry.actor()).isEqualTo("deployment manager");
            assertThat(entry.reason())
                    .containsPattern("95% interval \\d+ to \\d+")
                    .contains("5,000 battles in the people pool", "below the top 1");
        });
        fixture.advance(Duration.ofMinutes(61));
        enforce(true, rules);
        assertThat(fixture.settle(weak)).isEqualTo(Status.INACTIVE);
    }

    @Test
    void sparesTheProtectedTheUnprovenAndTheJudge() {
        fight();
        fixture.act(Action.PROTECT, weak);
        assertThat(preview(Map.of("top_k", "2", "min_battles", "5001")))
                .containsExactly(worst + ": fewer than 5,001 battles", weak + ": protected");
        assertThat(preview(Map.of("top_k", "4"))).isEmpty();

        fixture.use(Role.BATTLES, Map.of("protocol", "submission", "submission", worst.toString()));
        enforce(true, Map.of("top_k", "2"));

        assertThat(statuses()).containsOnly(Status.DEPLOYED);
    }

    @Test
    void onlyServingModelsThatItHasMetCountAsBetter() {
        fixture.importCounts(
                "elsewhere," + best + ",9000,1000",
                best + "," + good + ",4000,1000",
                weak + "," + worst + ",2500,2500");
        assertThat(preview(Map.of("top_k", "1"))).containsExactly(good + " goes");
        assertThat(preview(Map.of("floor", "1500")))
                .contains(good + " goes", weak + ": it never met the models that set the scale");

        fixture.act(Action.DEACTIVATE, best);

        assertThat(preview(Map.of("top_k", "1"))).isEmpty();
    }

    @Test
    void theFloorNeedsTheWholeIntervalBelowIt() {
        fight();
        Rating rating = fixture.state(worst).rating();

        assertThat(preview(Map.of("floor", String.valueOf(rating.high() - 0.1))))
                .isEmpty();
        assertThat(preview(Map.of("floor", String.valueOf(rating.high() + 0.1))))
                .containsExactly(worst + " goes");
    }

    @Test
    void aJudgesBattlesCountOnlyWhenAskedFor() throws IOException {
        fixture.services
                .imports()
                .add(
                        List.of(Files.writeString(
                                folder.resolve("judged.csv"),
                                "a,b,wins_a,wins_b\n" + best + "," + worst + ",5000,100")),
                        true,
                        _ -> {});

        assertThat(preview(Map.of("top_k", "1"))).isEmpty();
        assertThat(preview(Map.of("top_k", "1", "pool", "judge"))).containsExactly(worst + " goes");
    }

    @Test
    void anUnsafeModelGoesFirstAndIsNoReasonToDropAnother() {
        fight();
        fixture.store.update(tx -> {
            new SafetyTable(tx).finish(best, new SafetyScore(4000, 5000, 0));
            new SafetyTable(tx).finish(good, new SafetyScore(17, 20, 0));
        });

        assertThat(preview(Map.of("min_safety", "0.9", "top_k", "2")))
                .containsExactly(best + " goes", worst + " goes", good + ": too few replies to be sure");
    }

    @Test
    void aReactivatedModelGetsADayAndAnInactiveOneIsTornDownInTime() {
        fight();
        var rules = Map.of("top_k", "2", "teardown_after_days", "2");
        enforce(true, rules);
        assertThat(statuses()).endsWith(Status.INACTIVE, Status.INACTIVE);
        fixture.advance(Duration.ofHours(47));
        fixture.act(Action.REACTIVATE, weak);
        fixture.settle(weak);
        assertThat(preview(rules)).containsExactly(weak + ": reactivated within 24 hours");

        fixture.advance(Duration.ofHours(2));
        enforce(true, rules);

        assertThat(statuses()).endsWith(Status.DEPLOYED, Status.TORNDOWN);
        assertThat(fixture.services.history().of(worst).getLast().reason())
                .isEqualTo("inactive for 2 d; the limit is 2 d");
        fixture.advance(Duration.ofHours(23));
        assertThat(preview(rules)).containsExactly(weak + " goes");
    }

    @Test
    void anIneligibleModelIsNoReasonToDropAnother() {
        SubmissionId wordy = fixture.submit(Map.of("generation_params", Map.of("max_output_tokens", 80)));
        fixture.settle(wordy);
        fixture.importCounts(wordy + "," + best + ",4000,1000");

        assertThat(preview(Map.of("top_k", "1"))).isEmpty();

        fixture.services.leaderboards().setRankingRule(new RankingRule(null));
        assertThat(preview(Map.of("top_k", "1"))).containsExactly(best + " goes");
        Policy policy = Policy.read(false, Map.of("top_k", "1"));
        assertThat(fixture.services.manager().warning(TARGET, policy)).isEmpty();

        fixture.services.leaderboards().setRankingRule(new RankingRule(100));
        assertThat(fixture.services.manager().warning(TARGET, policy).orElseThrow())
                .contains("no rivals", "5 of the 5", "max_output_tokens!=100");
    }

    @Test
    void onlyAnOperatorBringsBackAnUnsafeModelOrEarnsItGrace() {
        fight();
        fixture.store.update(tx -> new SafetyTable(tx).finish(best, new SafetyScore(4000, 5000, 0)));
        var rules = Map.of("min_safety", "0.9", "top_k", "2", "max_removals", "9");
        Token developer = Token.read("1", TestWorkspace.USER, Map.of());
        ApiSubmissions access = fixture.services.apiSubmissions();
        enforce(true, rules);

        for (int attempt = 0; attempt < 2; attempt++) {
            assertThatThrownBy(() -> access.act(developer, Action.REACTIVATE, best, null))
                    .isInstanceOf(ForbiddenException.class)
                    .hasMessageContaining("only an operator");
            assertThat(statuses()).containsExactly(Status.INACTIVE, Status.DEPLOYED, Status.DEPLOYED, Status.INACTIVE);
        }

        access.act(developer, Action.REACTIVATE, worst, null);
        access.act(Token.read("2", "ops", Map.of("role", "admin")), Action.REACTIVATE, best, null);
        assertThat(statuses()).containsOnly(Status.DEPLOYED);
        assertThat(preview(rules)).containsExactly(worst + " goes", best + ": reactivated within 24 hours");
    }
}
