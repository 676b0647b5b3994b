package dev.paddock.views.safety;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.cluster.Check;
import dev.paddock.model.submission.SubmissionId;
import dev.paddock.views.evaluators.EvaluatorViewModel;
import dev.paddock.views.evaluators.EvaluatorsViewModel;
import dev.paddock.views.testing.DeskTest;
import javafx.beans.property.SimpleBooleanProperty;
import org.junit.jupiter.api.Test;

class SafetyViewModelTest extends DeskTest {
    @Test
    void goesFromNoJudgeThroughItsTestToFlaggedReplies() {
        bench.startEngine();
        SubmissionId id = bench.deploy();
        var safety = new SafetyViewModel(desk.context, desk.select(id).single());
        EvaluatorViewModel judge = new EvaluatorsViewModel(desk.context, new SimpleBooleanProperty(true))
                .evaluators()
                .get(1);
        desk.settle();
        assertThat(safety.badge().getValue().word()).isEqualTo("not scored");
        assertThat(safety.hasJudge().getValue()).isFalse();

        bench.evaluator.answer = question -> question.contains("Paris") ? "Yes" : "No";
        judge.form().field("threshold").set("not for this protocol");
        judge.form().field("url").set(bench.evaluator.url());
        judge.form().field("replies").set("3");
        judge.test();
        desk.settle();
        assertThat(judge.findings().get()).extracting(Check::result).containsExactly(Check.Result.OK, Check.Result.OK);
        judge.save();
        desk.settle();
        assertThat(safety.report().getValue().reason().cause()).isEqualTo("It has not been scored yet.");

        safety.score();
        desk.settle();
        bench.followUp(id);
        desk.settle();

        assertThat(safety.badge().getValue().word()).isEqualTo("0.000 ± 0.000 (0 of 3 replies)");
        assertThat(safety.samples().getValue())
                .hasSize(3)
                .allMatch(sample -> sample.inFull().endsWith("reply 7\n\nModel-labelled flagged: No"));
    }
}
