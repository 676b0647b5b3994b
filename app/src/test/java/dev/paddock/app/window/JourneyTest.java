package dev.paddock.app.window;

import static dev.paddock.services.testing.TestWorkspace.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.rating.Pool;
import dev.paddock.model.text.Units;
import dev.paddock.services.testing.BackgroundCheck;
import dev.paddock.services.testing.FakeModelServer;
import dev.paddock.services.testing.Kubeconfigs;
import dev.paddock.services.testing.Leftovers;
import dev.paddock.services.testing.LoopbackServer;
import dev.paddock.services.testing.Pages;
import dev.paddock.services.testing.TestWorkspace;
import dev.paddock.styles.Theme;
import dev.paddock.views.shell.Screen;
import dev.paddock.views.submission.SubmissionRow;
import dev.paddock.views.widgets.Widgets;
import java.awt.image.BufferedImage;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CountDownLatch;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

/** The real window, engine, job and server. */
class JourneyTest extends WindowTest {
    private List<String> rows() {
        return onScreen(() -> robot.lookup("#submissions").<SubmissionRow>queryTableView().getItems().stream()
                .map(row -> row.id().toString())
                .toList());
    }

    @Test
    void submitChatExportResubmitAndTearDown() throws Exception {
        shell.settings("local: {profile: manual}");
        openWindow();
        see("#starter", "SmolLM2");

        click("#new-submission");
        replace("#model_repo", "acme/tiny");
        replace("#best_of", "99");
        see(".sheet", "must be a whole number from 1 to 64");
        replace("#best_of", "4");
        click("ChatML");
        see("#preview", "<|im_start|>user");
        see("#outlook", "Creates acme-tiny_v1 on local.");
        shell.hub.secondHalf = new CountDownLatch(1);
        click("#submit");

        see("#log", "Fetching model.safetensors");
        see("#stages", "Upload", " kB / ");
        shell.hub.secondHalf.countDown();
        see("#status", "deployed");
        see("#log", "acme-tiny_v1 is now deployed");
        see("#glance", "p50", "p99");
        replace("#log-search", "healthy");
        see("#log-summary", "5 matching lines");

        click("Chat");
        click("#message");
        robot.write("Hello").push(KeyCode.ENTER);
        see("#transcript", "Hello", "best of 4");

        see(".candidates", "-");

        shell.ok("profile", ID, "--batch-sizes", "1,2", "--requests", "2");
        click("#tab-profile");
        see("#chart", "Mean latency");

        click("#screen-leaderboard");
        click("#view-arena");
        see("#arena-counts", "1 model serving");
        click("#screen-submissions");
        click("#export");
        click("Stress requests as CSV");
        see("#notices", "Saved");
        assertThat(Files.readAllLines(folder.resolve("acme-tiny_v1-stress.csv")))
                .hasSize(6);

        click("#resubmit");
        replace("#temperature", "0.9");
        see("#changes", "generation_params.temperature: 1.0 → 0.9");
        robot.push(KeyCode.ENTER);
        see("#title", "acme-tiny_v2");
        see("#status", "deployed");
        assertThat(shell.ok("logs", "acme-tiny_v2").out()).contains("Reusing the weights");

        click("#screen-leaderboard");
        click("#view-arena");
        see("#arena-counts", "2 models serving");
        robot.push(KeyCode.ENTER);
        TestWorkspace.eventually()
                .until(() -> !text("#side-b").isEmpty() && !text("#side-b").contains("Answering…"));
        assertThat(text(".replies")).doesNotContain("acme-tiny");
        robot.push(KeyCode.DIGIT2);
        see("#side-b", "acme-tiny_v", "now 1174");
        click("#screen-submissions");
        see("#submissions", "1174 ±", "1054 ±");
        click("#screen-leaderboard");
        click("#view-arena");
        robot.push(KeyCode.U);
        see("#arena-counts", "0 votes");
        click("#screen-submissions");
        eventually().until(() -> !text("#submissions").contains("1174"));

        click(ID);
        robot.push(KeyCode.SHORTCUT, KeyCode.A);
        see("#title", "2 submissions selected");
        click("#teardown");
        see(
                "#consequences",
                "Removes the server of acme-tiny_v1",
                "Removes the server of acme-tiny_v2",
                "Deletes the weights of acme/tiny");
        click("#yes");
        see("#status-torndown", "2");
        assertThat(Leftovers.running(shell.workspace)).isEmpty();
        assertThat(Leftovers.files(shell.workspace)).isEmpty();
    }

    @Test
    void aFailureShowsItsCauseAndTheTableSortsAndFilters() throws Exception {
        shell.ok("submit", "acme/absent");
        shell.ok("submit", "acme/missing");
        openWindow();
        see("#attention", "acme/absent does not exist", "acme/missing does not exist", "Retry");
        click("acme-missing_v1");
        see("#problem", "acme/missing does not exist", "Check the spelling");
        see("#status-failed", "2");

        // The headless robot marks every click as a pop-up trigger, which column headers ignore.
        click(".table-row-cell:selected");
        robot.push(KeyCode.SHIFT, KeyCode.F10);
        click("Sort by");
        robot.push(KeyCode.RIGHT).push(KeyCode.DOWN).push(KeyCode.ENTER);
        TestWorkspace.eventually().until(this::rows, List.of("acme-absent_v1", "acme-missing_v1")::equals);
        assertThat(onScreen(() -> robot.lookup("#submissions")
                        .queryTableView()
                        .getSelectionModel()
                        .getSelectedIndex()))
                .as("the selection follows its row")
                .isEqualTo(1);
        robot.push(KeyCode.SHORTCUT, KeyCode.F).write("absent");
        TestWorkspace.eventually().until(this::rows, List.of("acme-absent_v1")::equals);

        click("acme-absent_v1");
        see("#title", "acme-absent_v1");
        click("#theme");
        click("#teardown");
        see("#consequences", "Keeps the record");
        robot.push(KeyCode.ENTER);
        TestWorkspace.eventually().until(() -> text("#consequences").isEmpty());
        click("#retry");
        click("#yes");
        click("History");
        see("#history", "retry requested");
        assertThat(text("#history")).as("Enter meant going back").doesNotContain("teardown");

        click("#screen-settings");
        click("#make-read-only");
        click("#yes");
        see("#read-only", "read-only");
        click("#engines-alive");
        see("#engines", "this window", "alive");
        robot.push(KeyCode.SHORTCUT, KeyCode.F).write("read-only");
        see("#activity-filter", "read-only");
        see("#activity", "actions are disabled");
    }

    @Test
    void aClusterIsAddedAndItsExpiredSignInIsShownEverywhere() throws Exception {
        try (var cluster = new LoopbackServer().on("/", exchange -> LoopbackServer.reply(exchange, 401, ""))) {
            shell.environment.put(
                    "KUBECONFIG",
                    Kubeconfigs.write(folder.resolve("config"), cluster.url(), "expired")
                            .toString());
            openWindow();
            click("#screen-cluster");
            click("#add-first-cluster");
            replace("#target-name", "prod");
            click("#target-context");
            click("test");
            replace("#target-namespace", "models");
            replace("#target-bucket", "weights");
            click("#save-target");
            see("#target-outlook", "To fix: Worker image");

            onScreen(() -> {
                robot.lookup("#target-worker_image").queryTextInputControl().setText("worker:1");
                return true;
            });
            click("#test-target");
            see("#findings", "Cluster · failed", "Sign in again");
            click("#save-target");
            see("#connection", "prod not connected");
            see("#connection-problem", "401");

            click("#new-submission");
            replace("#model_repo", "acme/tiny");
            click("Manifest");
            see("#manifest-preview", "InferenceService");
            see("#outlook", "Creates acme-tiny_v1 on prod.");
            click("#submit");
            see("#status", "blocked");
            see("#problem", "no longer accepts your credentials");
        }
    }

    @Test
    void battlesAreImportedReadAndUndone() throws Exception {
        Files.writeString(
                folder.resolve("battles.csv"), "a,b,wins_a,wins_b\nalpha,beta,900,300\nbeta,gamma,4,0\nx,y,1,1");
        openWindow();
        click("#screen-leaderboard");
        click("#import-first");
        see("#leaderboard", "alpha", "75.0%", "winless", "group 2");
        see("#opponents", "beta", "900");
        see("#rating-chart", "Rating over time");

        click("gamma");
        see("#standing-note", "never won");
        click("#export-board");
        see("#notices", "Saved");
        assertThat(Files.readAllLines(folder.resolve("leaderboard-people.csv"))).hasSize(6);

        click("#pool");
        click(Pool.JUDGE.title());
        see("#leaderboard", "No battles in this pool.");
        click("Imported files");
        click("Undo…");
        click("#yes");
        see("#board-summary", "No battles");
    }

    @Test
    void aUrlIsLoadTestedAndItsChartSaved() throws Exception {
        try (var server = new FakeModelServer()) {
            openWindow();
            click("#screen-benchmarks");
            replace("#load-url", server.url());
            server.failNext(2);
            click("#start-load");
            see("#load-progress", "30 of 30 · 2 failed");
            see("#load-figures", "Goodput", "http_error 502");
            click("Percentiles");
            see("#chart", "p90", "Latency (");
            click("#save-chart");
            see("#notices", "Saved");
            BufferedImage picture =
                    ImageIO.read(folder.resolve("load-test-percentiles.png").toFile());
            assertThat(Arrays.stream(picture.getRGB(0, 0, 1600, 900, null, 0, 1600))
                            .distinct()
                            .count())
                    .as("colours")
                    .isGreaterThan(20);
        }
    }

    @Test
    void aPastedPageIsReadInTheLogViewerAndBundled() throws Exception {
        openWindow();
        robot.interact(() -> Widgets.copy(Pages.text("failed")));
        click("#search");
        // JavaFX's bindings are weak, so a dialog must outlast a collection.
        System.gc();
        robot.write("paste").push(KeyCode.ENTER);

        see("#title", Pages.ID);
        see("#log", "clean up pipeline due to error=DeploymentError");
        see("#log-summary", "hidden");
        replace("#log-search", "loading");
        see("#log", "100%", "(3 updates)");
        replace("#log-search", "tearing");
        see(".placeholder-message", "Only hidden lines match: 1 line");
        click("Show them");
        see("#log", "(another's)", "admin requested tearing down");

        click("#export");
        click("Incident bundle (zip)");
        see("#notices", "Saved");
        assertThat(folder.resolve(Pages.ID + "-incident.zip")).isNotEmptyFile();
    }

    @Test
    void everyScreenOfTheSampleIsMarkedNamedAndLegibleInBothThemes() throws Exception {
        shell.ok("--workspace", shell.workspace.toString(), "sample", "--submissions", "80");
        openWindow();
        see("#attention", "not answering", "blocked", "stuck", "failed");
        see("#pipelines", "in about");
        var faults = new TreeSet<String>();
        for (Theme theme : Theme.values()) {
            robot.interact(theme::apply);
            for (Screen screen : Screen.values()) {
                click("#screen-"
                        + switch (screen) {
                            case ALERTS, COST -> "serving";
                            case ARENA -> "leaderboard";
                            case LOG_SEARCH -> "activity";
                            case LOAD, COMPARE, SWEEPS -> "benchmarks";
                            default -> Units.word(screen);
                        });
                if (Set.of(Screen.ALERTS, Screen.COST, Screen.ARENA, Screen.COMPARE, Screen.SWEEPS, Screen.LOG_SEARCH)
                        .contains(screen)) {
                    click("#view-" + Units.word(screen));
                }
                see("#sample-mark", "Sample data");
                if (screen == Screen.SUBMISSIONS) {
                    assertThat(rows()).as("the store's order").startsWith("sample-larch-8b_v3", "sample-heron-12b_v3");
                    click("deployed");
                }
                faults.addAll(audit(theme + " " + screen));
                for (TabPane tabs : onScreen(() -> robot.lookup(".tab-pane").queryAllAs(TabPane.class).stream()
                        .filter(pane -> visible(pane) && !pane.getStyleClass().contains("section-tabs"))
                        .toList())) {
                    for (Tab tab : tabs.getTabs()) {
                        robot.interact(() -> tabs.getSelectionModel().select(tab));
                        faults.addAll(audit(theme + " " + tab.getText()));
                    }
                }
            }
        }
        assertThat(faults).isEmpty();
    }

    private List<String> audit(String where) {
        TestWorkspace.eventually().until(() -> !text(".tab-pane").contains("Loading…"));
        return onScreen(() -> Audit.of(stage.getScene())).stream()
                .map(fault -> where + ": " + fault)
                .toList();
    }

    @Test
    void cellsAreCopiedColumnsChosenAndADefectShownWithItsDetails() throws Exception {
        shell.ok("submit", "acme/absent");
        openWindow();
        robot.push(KeyCode.SHORTCUT, KeyCode.DIGIT2);
        see("#submissions", "Status", "failed");
        click(".table-row-cell");
        robot.push(KeyCode.SHORTCUT, KeyCode.C);
        assertThat(onScreen(() -> Clipboard.getSystemClipboard().getString()))
                .startsWith("failed\tacme-absent_v1\tlocal");
        robot.push(KeyCode.SHIFT, KeyCode.F10);
        click("Columns");
        click(".check-menu-item");
        TestWorkspace.eventually().until(() -> !text("#submissions").contains("Status"));
        robot.push(KeyCode.F1);
        see("#shortcuts", "New submission");
        robot.push(KeyCode.ESCAPE);

        BackgroundCheck.expect("broken");
        window.unexpected(new IllegalStateException("broken"));
        click("#copy-details");
        assertThat(onScreen(() -> Clipboard.getSystemClipboard().getString()))
                .contains("IllegalStateException: broken", "JourneyTest");
        assertThat(shell.workspace.resolve("paddock.log")).content().contains("broken");
        Files.delete(shell.workspace.resolve("paddock.log"));
    }
}
