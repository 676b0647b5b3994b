package dev.paddock.views.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.policy.Finding;
import dev.paddock.model.policy.Policy;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.targets.TargetId;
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
                window.context,
                fixture.services.manager(),
                new SimpleStringProperty(TargetId.LOCAL),
                new SimpleBooleanProperty(true));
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
        assertThat(fixture.services.manager().policy(TargetId.LOCAL)).isEqualTo(Policy.OFF);

        window.context.messages().answer(true);
        window.settle();
        assertThat(model.enabled().getValue()).isTrue();

        model.form().field("top_k").set("nonsense");
        model.switchOff();
        window.settle();
        assertThat(model.enabled().getValue()).isFalse();
        assertThat(fixture.services.manager().policy(TargetId.LOCAL).topK()).isEqualTo(1);
    }
}
