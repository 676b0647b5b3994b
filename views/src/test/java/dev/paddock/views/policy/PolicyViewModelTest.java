package dev.paddock.views.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.policy.Finding;
import dev.paddock.model.policy.Policy;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Submission;
import dev.paddock.views.testing.ViewModelTest;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import org.junit.jupiter.api.Test;

class PolicyViewModelTest extends ViewModelTest {
    @Test
    void previewsAsItIsTypedAndAsksBeforeItRemovesAnything() {
        fixture.startEngine();
        SubmissionId strong = fixture.deploy();
        SubmissionId weak = fixture.deploy();
        fixture.importCounts(strong + "," + weak + ",4000,1000");
        var model = new PolicyViewModel(
                window.context, new SimpleStringProperty(Submission.LOCAL_TARGET), new SimpleBooleanProperty(true));
        window.settle();
        model.form().field("top_k").set("one");
        window.settle();
        assertThat(model.form().error("top_k").getValue()).startsWith("must be a whole number");

        model.form().field("top_k").set("1");
        model.switchOn();
        window.settle();
        assertThat(model.findings().get()).extracting(Finding::id).containsExactly(weak);
        assertThat(window.question().consequences())
                .singleElement()
                .asString()
                .startsWith("Deactivate " + weak + ": rated");
        assertThat(fixture.operations.manager().policy(Submission.LOCAL_TARGET)).isEqualTo(Policy.OFF);

        window.context.messages().answer(true);
        window.settle();
        assertThat(model.enabled().getValue()).isTrue();

        model.form().field("top_k").set("nonsense");
        model.switchOff();
        window.settle();
        assertThat(model.enabled().getValue()).isFalse();
        assertThat(fixture.operations.manager().policy(Submission.LOCAL_TARGET).topK())
                .isEqualTo(1);
    }
}
