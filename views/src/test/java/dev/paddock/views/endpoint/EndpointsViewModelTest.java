package dev.paddock.views.endpoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.endpoint.Member;
import dev.paddock.model.history.HistoryEntry;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.views.form.Dialogs;
import dev.paddock.views.testing.ViewModelTest;
import java.util.List;
import java.util.Map;
import javafx.beans.property.SimpleBooleanProperty;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class EndpointsViewModelTest extends ViewModelTest {
    private Dialogs dialogs;
    private EndpointsViewModel model;
    private EndpointActions actions;
    private SubmissionId old;
    private SubmissionId next;

    @BeforeEach
    void rollOut() {
        fixture.startEngine();
        old = fixture.deploy();
        next = fixture.deploy();
        dialogs = new Dialogs(window.context);
        model = new EndpointsViewModel(window.context, fixture.services.endpoints(), new SimpleBooleanProperty(true));
        actions = new EndpointActions(window.context, fixture.services.endpoints(), dialogs, model);
        actions.create();
        window.fill(dialogs, Map.of("name", "chat", "version", old.toString()));
        actions.rollOut();
        window.fill(dialogs, Map.of("version", next.toString()));
    }

    private void confirm(String reason) {
        window.settle();
        window.question().reason().set(reason);
        window.context.messages().answer(true);
        window.settle();
    }

    private List<SubmissionId> members() {
        return model.chosen().getValue().endpoint().ids(Member.Role.MEMBER);
    }

    @Test
    void aPromotionAndItsRollbackKeepTheirReasons() {
        assertThat(actions.canRollOut().getValue()).isFalse();
        actions.promote();
        confirm("it looks fine");
        assertThat(members()).containsExactly(next);
        actions.rollBackLatest();
        confirm("it was not");
        assertThat(members()).containsExactly(old);
        assertThat(model.history().getValue().subList(0, 2))
                .map(HistoryEntry::reason)
                .satisfiesExactly(
                        reason -> assertThat(reason).contains("t was not"),
                        reason -> assertThat(reason).contains("t looks fine"));
    }

    @Test
    void anotherTargetInTheHeaderHidesTheEndpointAlsoFromTheRollbackKey() {
        window.context.scope().set("prod");
        actions.rollBackLatest();
        window.settle();
        assertThat(model.all().getValue()).isEmpty();
        assertThat(window.question()).isNull();
        assertThat(window.notices()).contains("No endpoint on prod has a rollout to go back from.");
    }
}
