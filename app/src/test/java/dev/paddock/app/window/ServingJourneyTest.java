package dev.paddock.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.services.testing.FakeVllm;
import dev.paddock.services.testing.TestWorkspace;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class ServingJourneyTest extends WindowTest {
    @Test
    void aUrlIsWatchedFromTheEmptyWindowAndLetGo() throws Exception {
        try (var server = new FakeVllm()) {
            openWindow();
            click("#watch-url");
            replace("#dialog-name", "chat");
            replace("#dialog-url", server.url());
            robot.push(KeyCode.ENTER);
            see("#deployments", "chat", "watched", "ok");
            see(".metric-grid", "running 0");
            click("#screen-overview");
            see("#fleet", "chat");
            click("#screen-serving");
            click("#deployment-actions");
            click("Stop watching…");
            click("Stop watching");
            see(".placeholder-message", "Nothing serves yet");
        }
    }

    @Test
    void anAlertLeadsToItsChartsWhichZoomAndShowTheLog() throws Exception {
        shell.ok("--workspace", shell.workspace.toString(), "sample", "--submissions", "10");
        openWindow();
        click("Acknowledge…");
        replace("#dialog-reason", "looking");
        robot.push(KeyCode.ENTER);
        see("#attention", "Acknowledged by", "looking");
        robot.push(KeyCode.DOWN).push(KeyCode.E);
        see("#deployment-remark", "Add a replica");
        see("#metrics-headline", "requests", "p95");
        String whole = text("#metrics-headline");
        click("#expand");
        Node chart = robot.lookup(".time-chart").queryAll().stream()
                .filter(node -> node.getParent()
                        .equals(robot.lookup("Requests and errors")
                                .query()
                                .getParent()
                                .getParent()))
                .findFirst()
                .orElseThrow();
        TestWorkspace.eventually()
                .until(() -> onScreen(() -> !stage.getScene().getRoot().isNeedsLayout()));
        robot.drag(chart).dropBy(60, 0).moveTo("#expand");
        see("#zoom-out", "Zoom out");
        TestWorkspace.eventually()
                .untilAsserted(() ->
                        assertThat(text("#metrics-headline")).contains(" to ").isNotEqualTo(whole));
        robot.clickOn(chart);
        see("#deployment-log", "Stress done");
        assertThat(onScreen(() -> stage.getScene().getFocusOwner().getId())).isEqualTo("deployment-log");
        robot.push(KeyCode.ESCAPE);
        see("#deployments", "reward-prod");
        click("#screen-leaderboard");
        click("Elo against cost");
        see("#values", "sample-");
        see(".charts", "Cost of a million replies");
    }
}
