package dev.paddock.views.submission;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.submission.SubmissionState;
import dev.paddock.views.testing.ViewModelTest;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ChatViewModelTest extends ViewModelTest {
    private final ObjectProperty<SubmissionState> shown = new SimpleObjectProperty<>();
    private ChatViewModel model;

    @BeforeEach
    void deploy() {
        fixture.startEngine();
        shown.set(fixture.state(fixture.deploy()));
        model = new ChatViewModel(window.context, fixture.services.chat(), shown);
    }

    private void say(String message) {
        model.draft().set(message);
        model.send();
    }

    @Test
    void sendsTheWholeConversationAndSaysHowTheReplyWasChosen() {
        say("Hello");
        window.settle();
        say("And {then}?");
        window.settle();

        assertThat(fixture.target.model.completions.getLast().path("prompt").asText())
                .endsWith("User: Hello\nAssistant: reply 7\nUser: And {then}?\nAssistant:");
        assertThat(model.lines().getLast().note()).contains("best of 8 by mean token log-probability");
    }

    @Test
    void aFailedMessageComesBackForAnotherTry() {
        fixture.target.model.failNext(1);

        say("Hello");
        window.settle();

        assertThat(model.error().get()).contains("HTTP 502");
        assertThat(model.draft().get()).isEqualTo("Hello");
        assertThat(model.lines()).isEmpty();
    }

    @Test
    void aLateReplyNeverLandsInAnotherSubmissionsConversation() {
        SubmissionState first = shown.get();
        say("Hello");
        window.settle();
        say("Still there?");
        window.background.remove().run();

        shown.set(fixture.state(fixture.deploy()));
        window.settle();
        assertThat(model.lines()).isEmpty();

        assertThat(model.draft().get()).isEmpty();

        shown.set(first);
        assertThat(model.draft().get()).isEqualTo("Still there?");
        assertThat(model.lines()).map(ChatViewModel.Line::text).containsExactly("Hello", "reply 7");
    }
}
