package dev.paddock.app.window;

import static dev.paddock.services.testing.TestWorkspace.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import atlantafx.base.controls.ToggleSwitch;
import dev.paddock.model.overview.Attention;
import dev.paddock.services.overview.Overviews;
import java.util.List;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** An incident in the sample, with no mouse. */
class KeyboardJourneyTest extends WindowTest {
    @BeforeEach
    void openSample() throws Exception {
        shell.ok("--workspace", shell.workspace.toString(), "sample", "--submissions", "20");
        openWindow();
        see("#attention", "not answering");
    }

    private void focusIsOn(String styleClass) {
        eventually()
                .untilAsserted(() -> assertThat(onScreen(() ->
                                List.copyOf(stage.getScene().getFocusOwner().getStyleClass())))
                        .contains(styleClass));
    }

    @Test
    void aCardLeadsToItsLogWhichFillsTheWindowAndIsSearchedAndNoted() {
        focusIsOn("attention");
        robot.push(KeyCode.L);
        see("#log", "illegal memory access");
        focusIsOn("table-view");

        robot.push(KeyCode.L);
        see("#filled", "The log of sample-", "illegal memory access");
        assertThat(text("#submissions")).isEmpty();
        robot.push(KeyCode.SHORTCUT, KeyCode.F).write("back-off");
        see("#log-summary", "1 matching line");
        robot.push(KeyCode.ESCAPE).push(KeyCode.ESCAPE);
        focusIsOn("table-view");

        robot.push(KeyCode.N);
        see(".sheet", "Add a note");
        robot.write("a bad node").push(KeyCode.ESCAPE);
        see(".sheet", "Discard the changes?");
        robot.push(KeyCode.ESCAPE).push(KeyCode.ENTER);
        see("#latest-note", "a bad node");
        assertThat(text("#latest-note")).as("the key's own letter is not typed").doesNotContain("na bad");
        robot.push(KeyCode.DIGIT8);
        see("#history", "not answering", "note");

        robot.push(KeyCode.SHORTCUT, KeyCode.SHIFT, KeyCode.H);
        see("#handover", "Still open");
        robot.push(KeyCode.C);
        assertThat(onScreen(() -> Clipboard.getSystemClipboard().getString())).contains("a bad node");
    }

    @Test
    void aRollbackIsOneChordAwayAndNoStrayEnterConfirmsIt() {
        robot.push(KeyCode.SHORTCUT, KeyCode.B);
        see(".sheet", "Roll chat-prod back?");
        robot.push(KeyCode.ENTER);
        see("#rollout-state", "is running in step 1 of 2");
        see("#evidence", "Latency", "Safety");
        assertThat(text("#consequences")).isEmpty();
        robot.push(KeyCode.B);
        see(".sheet", "Roll chat-prod back?");
    }

    @Test
    void aLineOfAnyLogIsFoundAndOpenedAndAStageNarrowsIt() {
        robot.push(KeyCode.SHORTCUT, KeyCode.SHIFT, KeyCode.F);
        focusIsOn("search");
        robot.write("cuda");
        see("#log-matches", "1 line of 1 submission");
        robot.push(KeyCode.DOWN).push(KeyCode.ENTER);
        see(".log-line:selected", "illegal memory access");

        click("Upload");
        see("#log-summary", "2 matching lines");
        robot.push(KeyCode.SHORTCUT, KeyCode.K).write("deployment replicas").push(KeyCode.ENTER);
        see("#replica-table", "predictor-0");
        robot.push(KeyCode.F3);
        see("#alerts", "firing");
    }

    @Test
    void aDialogTakesSeveralLinesAndASwitchTakesSpace() {
        robot.push(KeyCode.SHORTCUT, KeyCode.DIGIT2);
        see("#submissions", "sample-");
        robot.push(KeyCode.SHORTCUT, KeyCode.K).write("sweep…").push(KeyCode.ENTER);
        see(".sheet", "One field to a line");
        robot.write("top_k=1,2").push(KeyCode.ENTER).write("top_p=1").push(KeyCode.TAB);
        see("#dialog-vary", "top_k=1,2\ntop_p=1");
        focusIsOn("button");
        robot.push(KeyCode.ESCAPE).push(KeyCode.SHORTCUT, KeyCode.ENTER);

        robot.push(KeyCode.SHORTCUT, KeyCode.K).write("watch a url").push(KeyCode.ENTER);
        see(".sheet", "Watch a server");
        robot.interact(() -> stage.getScene().lookup(".sheet .toggle-switch").requestFocus());
        focusIsOn("toggle-switch");
        robot.push(KeyCode.SPACE);
        eventually().until(() -> onScreen(() -> ((ToggleSwitch) stage.getScene().getFocusOwner()).isSelected()));
    }

    @Test
    void theFocusStaysOnTheOverviewAsItsLastCardGoesAndAFirstOneComes() {
        Overviews overviews = paddock.services().overviews();
        List<Attention> cards = overviews.read().attention();
        focusIsOn("attention");
        cards.forEach(card -> overviews.dismiss(card, true));
        see(".chip", "unhealthy deployment");
        eventually().until(() -> onScreen(() -> stage.getScene().getFocusOwner().getId()), "fleet"::equals);
        overviews.dismiss(cards.getFirst(), false);
        focusIsOn("attention");
    }
}
