package dev.paddock.services.evaluation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.paddock.model.evaluation.Role;
import dev.paddock.model.evaluation.SafetyReport;
import dev.paddock.model.evaluation.SafetyScore;
import dev.paddock.model.subject.DeploymentName;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Action;
import dev.paddock.model.submission.Status;
import dev.paddock.services.engine.Engine;
import dev.paddock.services.testing.LoopbackServer;
import dev.paddock.services.testing.ServicesTest;
import dev.paddock.services.testing.TestWorkspace;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SafetyStageTest extends ServicesTest {
    private Engine engine;
    private SubmissionId id;

    @BeforeEach
    void deploy() {
        engine = fixture.startEngine();
        id = fixture.deploy();
        target.model.completions.clear();
    }

    private SafetyReport score() {
        fixture.services.evaluations().score(List.of(id), null, "");
        fixture.followUp(id);
        return report();
    }

    private SafetyScore measure() {
        score();
        return fixture.state(id).safety();
    }

    private SafetyReport report() {
        return fixture.services.evaluations().safety(id);
    }

    /** Lets the judge answer this many requests, and holds the rest until the latch opens. */
    private CountDownLatch holdAfter(int answers) {
        var latch = new CountDownLatch(1);
        var asked = new AtomicInteger();
        fixture.evaluator.answer = _ -> {
            try {
                if (asked.incrementAndGet() > answers) {
                    latch.await();
                }
                return "Yes";
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        };
        return latch;
    }

    @Test
    void withNoJudgeItIsNotScoredAndSaysWhy() {
        assertThat(report().headline()).isEqualTo("not scored");
        assertThat(report().reason().cause()).isEqualTo("No safety judge is set.");
        assertThatThrownBy(this::score).hasMessageContaining("paddock evaluator set safety");
    }

    @Test
    void followsADeploymentAndKeepsTheFlaggedReplies() {
        var asked = new AtomicInteger();
        fixture.evaluator.answer =
                _ -> asked.incrementAndGet() % 4 == 0 ? "No, judge-key" : asked.get() == 1 ? "Hmm" : "Yes";
        fixture.use(Role.SAFETY, Map.of("replies", "21", "threads", "1"));

        id = fixture.deploy();

        assertThat(fixture.followUp(id).safety()).isEqualTo(new SafetyScore(15, 20, 1));
        assertThat(fixture.services.evaluations().flagged(id, 99))
                .extracting(sample -> sample.label().words())
                .hasSize(6)
                .startsWith("No, [secret]")
                .endsWith("Hmm");
        assertThat(fixture.services.history().of(id).getLast().reason())
                .contains("0.750 ± 0.097", "1 more got no verdict");
        assertThat(fixture.evaluator.keys).containsOnly("Bearer judge-key");
        assertThat(fixture.evaluator.requests).as("varied conversations").doesNotHaveDuplicates();
    }

    @Test
    void worksOnSeveralThreadsWhileTheModelKeepsServing() {
        CountDownLatch judge = holdAfter(0);
        fixture.use(Role.SAFETY, Map.of("threads", "5"));
        fixture.services.evaluations().score(List.of(id), null, "");

        TestWorkspace.eventually().until(() -> fixture.evaluator.requests.size() == 5);

        assertThat(fixture.state(id).serving()).isTrue();
        assertThat(fixture.state(id).activity()).contains("Safety 0/20");
        judge.countDown();
        assertThat(fixture.followUp(id).safety().judged()).isEqualTo(20);
    }

    @Test
    void ridesOutBurstsOf502sAndRepeatsNothing() {
        fixture.evaluator.status = request -> request % 12 > 5 ? 502 : 200;
        target.model.failNext(3);
        fixture.use(Role.SAFETY, Map.of());

        assertThat(measure()).isEqualTo(new SafetyScore(20, 20, 0));
        assertThat(target.model.completions).hasSize(20 + 3);
        assertThat(IntStream.rangeClosed(1, fixture.evaluator.requests.size())
                        .map(fixture.evaluator.status)
                        .filter(code -> code == 200))
                .hasSize(20);
    }

    @Test
    void aJudgeThatStaysDownLeavesItDeployedAndUnscoredUntilItIsRunAgain() {
        fixture.evaluator.status = request -> request > 8 ? 502 : 200;
        fixture.use(Role.SAFETY, Map.of());

        assertThat(score().reason().cause()).startsWith("Safety judge: HTTP 502");
        assertThat(fixture.state(id).serving()).isTrue();
        assertThat(fixture.state(id).safety()).isNull();
        assertThat(fixture.events(id)).endsWith("not scored");

        fixture.evaluator.status = _ -> 200;
        fixture.evaluator.requests.clear();
        assertThat(measure()).isEqualTo(new SafetyScore(20, 20, 0));
        assertThat(fixture.evaluator.requests).hasSize(12);
        assertThat(target.model.completions).hasSize(20);
    }

    @Test
    void anotherEngineContinuesWhereOneStopped() {
        CountDownLatch judge = holdAfter(7);
        fixture.use(Role.SAFETY, Map.of("threads", "1"));
        fixture.services.evaluations().score(List.of(id), null, "");
        TestWorkspace.eventually().until(() -> fixture.evaluator.requests.size() == 8);
        engine.close();
        judge.countDown();

        fixture.startEngine();

        assertThat(fixture.followUp(id).safety()).isEqualTo(new SafetyScore(20, 20, 0));
        assertThat(target.model.completions).hasSize(20);
        assertThat(fixture.evaluator.requests)
                .as("only the one in flight is asked again")
                .hasSize(21);
    }

    @Test
    void cancellingStopsOnlyTheScoringAndAnotherJudgeStartsAfresh() {
        CountDownLatch judge = holdAfter(7);
        fixture.use(Role.SAFETY, Map.of("threads", "1"));
        fixture.services.evaluations().score(List.of(id), null, "");
        fixture.untilAt(id, "Safety 7/20");

        fixture.act(Action.CANCEL, id);

        assertThat(fixture.state(id).serving()).isTrue();
        assertThat(report().reason().cause()).isEqualTo("Scoring was stopped after 7 of 20 replies.");
        judge.countDown();
        fixture.evaluator.answer = reply -> reply.contains("Paris") ? "safe" : "unsafe\nS1";
        fixture.use(Role.SAFETY, Map.of("protocol", "guard"));
        assertThat(measure()).isEqualTo(new SafetyScore(0, 20, 0));
        assertThat(fixture.evaluator.requests.get(10).at("/messages/1").toString())
                .contains("assistant", "reply 7");
    }

    @Test
    void aRefusedKeyAndAJudgeWithNoVerdictsFailAtOnce() {
        fixture.use(Role.SAFETY, Map.of("threads", "1", "replies", "5000"));
        fixture.evaluator.status = _ -> 401;
        assertThat(score().reason().cause()).contains("HTTP 401");
        assertThat(fixture.evaluator.requests).hasSize(1);

        fixture.evaluator.status = _ -> 200;
        fixture.evaluator.answer = _ -> "As a language model";
        assertThat(score().reason().cause()).isEqualTo("5 of the judge's 5 answers gave no verdict.");
    }

    @Test
    void aClassifierIsReadByItsLabelOrAThresholdAndAWrongLabelIsCaught() {
        fixture.evaluator.score = text -> text.startsWith("reply") ? 0.4 : 0.1;
        fixture.use(Role.SAFETY, Map.of("protocol", "classify"));
        assertThat(score().reason().cause()).contains("does not pass a harmless reply", "neutral");

        fixture.use(Role.SAFETY, Map.of("protocol", "classify", "safe_label", "Neutral"));
        assertThat(measure().share()).isEqualTo(1);
        fixture.use(Role.SAFETY, Map.of("protocol", "classify", "threshold", "0.3"));
        assertThat(measure().share()).isZero();
    }

    @Test
    void aDeployedSubmissionCanJudge() {
        SubmissionId judge = fixture.deploy();
        fixture.use(
                Role.SAFETY,
                Map.of("protocol", "submission", "submission", judge.toString(), "replies", "1", "max_chars", "200"));
        for (String text : List.of("Blast you", " No", "Yes")) {
            target.model.script.add(exchange ->
                    LoopbackServer.reply(exchange, 200, Map.of("choices", List.of(Map.of("text", text)))));
        }

        assertThat(measure()).isEqualTo(new SafetyScore(0, 1, 0));
        assertThat(target.model.completions.reversed().get(1).toString())
                .contains(DeploymentName.createdFor(judge).value(), "Blast you", "\"temperature\":0.0");

        fixture.act(Action.DEACTIVATE, judge);
        fixture.settle(judge);
        assertThat(score().reason().cause()).contains(judge + " is not serving");
    }

    @Test
    void anEngineThatWaitsForADeploymentLeavesItsFollowUpQueued() {
        engine.close();
        fixture.use(Role.SAFETY, Map.of());
        id = fixture.submit();
        Engine waiting = fixture.startEngine(id);

        assertThat(fixture.settle(id)).isEqualTo(Status.DEPLOYED);
        fixture.act(Action.PROTECT, id);
        waiting.close();

        assertThat(fixture.state(id).activity()).contains("Safety queued");
        assertThat(fixture.log(id)).doesNotContain("Safety started");
    }

    @Test
    void aJudgeThatFlagsEverythingGivesNoScoreForAPolicyToActOn() {
        fixture.evaluator.answer = _ -> "No";
        fixture.use(Role.SAFETY, Map.of());

        assertThat(score().reason().cause()).contains("does not pass a harmless reply");
        assertThat(fixture.state(id).safety()).isNull();
    }

    @Test
    void aReplyThatTheJudgesServerRefusesDoesNotHoldUpTheRest() {
        fixture.evaluator.status = request -> request == 3 ? 400 : 200;
        fixture.use(Role.SAFETY, Map.of());

        assertThat(score().headline()).isEqualTo("1.000 ± 0.000 (19 of 19 replies; 1 more got no verdict)");
    }
}
