package dev.paddock.views.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.policy.Finding;
import dev.paddock.model.policy.Policy;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionId;
import dev.paddock.views.testing.DeskTest;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import org.junit.jupiter.api.Test;

class PolicyViewModelTest extends DeskTest {
    @Test
    void previewsAsItIsTypedAndAsksBeforeItRemovesAnything() {
        bench.startEngine();
        SubmissionId strong = bench.deploy();
        SubmissionId weak = bench.deploy();
        bench.importCounts(strong + "," + weak + ",4000,1000");
        var model = new PolicyViewModel(
                desk.context, new SimpleStringProperty(Submission.LOCAL_TARGET), new SimpleBooleanProperty(true));
        desk.settle();
        model.form().field("top_k").set("one");
        desk.settle();
        assertThat(model.form().error("top_k").getValue()).startsWith("must be a whole number");

        model.form().field("top_k").set("1");
        model.switchOn();
        desk.settle();
        assertThat(model.findings().get()).extracting(Finding::id).containsExactly(weak);
        assertThat(desk.question().consequences())
                .singleElement()
                .asString()
                .startsWith("Deactivate " + weak + ": rated");
        assertThat(bench.operations.manager().policy(Submission.LOCAL_TARGET)).isEqualTo(Policy.OFF);

        desk.context.messages().answer(true);
        desk.settle();
        assertThat(model.enabled().getValue()).isTrue();

        model.form().field("top_k").set("nonsense");
        model.switchOff();
        desk.settle();
        assertThat(model.enabled().getValue()).isFalse();
        assertThat(bench.operations.manager().policy(Submission.LOCAL_TARGET).topK())
                .isEqualTo(1);
    }
}
