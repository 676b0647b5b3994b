package dev.paddock.views.evaluation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.targets.Check;
import dev.paddock.views.testing.ViewModelTest;
import javafx.beans.property.SimpleBooleanProperty;
import org.junit.jupiter.api.Test;

class SafetyViewModelTest extends ViewModelTest {
    @Test
    void goesFromNoJudgeThroughItsTestToFlaggedReplies() {
        fixture.startEngine();
        SubmissionId id = fixture.deploy();
        var safety = new SafetyViewModel(
                window.context,
                fixture.services.evaluations(),
                fixture.services.evaluators(),
                fixture.services.actions(),
                window.select(id).single());
        EvaluatorViewModel judge = new EvaluatorsViewModel(
                        window.context, fixture.services.evaluators(), new SimpleBooleanProperty(true))
                .evaluators()
                .get(1);
        window.settle();
        assertThat(safety.badge().getValue().word()).isEqualTo("not scored");
        assertThat(safety.hasJudge().getValue()).isFalse();

        fixture.evaluator.answer = question -> question.contains("Paris") ? "Yes" : "No";
        judge.form().field("threshold").set("not for this protocol");
        judge.form().field("url").set(fixture.evaluator.url());
        judge.form().field("replies").set("3");
        judge.test();
        window.settle();
        assertThat(judge.findings().get())
                .extracting(Check::result)
                .containsExactly(Check.Severity.OK, Check.Severity.OK);
        judge.save();
        window.settle();
        assertThat(safety.report().getValue().reason().cause()).isEqualTo("It has not been scored yet.");

        safety.score();
        window.settle();
        fixture.followUp(id);
        window.settle();

        assertThat(safety.badge().getValue().word()).isEqualTo("0.000 ± 0.000 (0 of 3 replies)");
        assertThat(safety.samples().getValue())
                .hasSize(3)
                .allMatch(sample -> sample.inFull().endsWith("reply 7\n\nModel-labelled flagged: No"));
    }
}
