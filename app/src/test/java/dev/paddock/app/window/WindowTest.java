package dev.paddock.app.window;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.app.testing.ShellTest;
import dev.paddock.app.wiring.Diagnostics;
import dev.paddock.app.wiring.Paddock;
import dev.paddock.services.testing.TestWorkspace;
import dev.paddock.views.context.FilePicker;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.text.Text;
import javafx.stage.Stage;
import org.junit.jupiter.api.AfterEach;
import org.testfx.api.FxRobot;
import org.testfx.api.FxToolkit;
import org.testfx.util.WaitForAsyncUtils;

/** Opens the real window, and drives it by mouse and keyboard. */
abstract class WindowTest extends ShellTest {
    final FxRobot robot = new FxRobot();
    Paddock paddock;
    Stage stage;
    MainWindow window;

    void openWindow() throws TimeoutException {
        FxToolkit.registerPrimaryStage();
        Diagnostics.install();
        paddock = new Paddock(null, shell.environment);
        window = new MainWindow(paddock, shell.environment);
        var files = new FilePicker() {
            @Override
            public Optional<Path> saveAs(String suggestedName) {
                return Optional.of(folder.resolve(suggestedName));
            }

            @Override
            public List<Path> dataFiles(String title, boolean several) {
                return List.of(folder.resolve("battles.csv"));
            }

            @Override
            public Optional<Path> folder(String title) {
                return Optional.of(shell.model);
            }
        };
        stage = FxToolkit.setupFixture(() -> {
            var shown = new Stage();
            window.show(shown, files);
            return shown;
        });
    }

    @AfterEach
    void closeWindow() throws Throwable {
        robot.interact(stage::hide);
        paddock.close();
        WaitForAsyncUtils.checkException();
        assertThat(shell.workspace.resolve("paddock.log"))
                .as("warnings, such as a stylesheet's")
                .satisfiesAnyOf(
                        log -> assertThat(log).doesNotExist(),
                        log -> assertThat(log).content().isEmpty());
    }

    <T> T onScreen(Callable<T> read) {
        return WaitForAsyncUtils.waitForAsyncFx(TestWorkspace.PATIENCE.toMillis(), read);
    }

    /** The text that can be seen in the nodes that match. */
    String text(String query) {
        return onScreen(() -> stage.getScene().getRoot().lookupAll(query).stream()
                .flatMap(node -> node.lookupAll("*").stream())
                .filter(node -> node instanceof Text && visible(node))
                .map(node -> ((Text) node).getText())
                .collect(joining("\n")));
    }

    static boolean visible(Node node) {
        return node == null || (node.isVisible() && visible(node.getParent()));
    }

    void see(String query, String... expected) {
        TestWorkspace.eventually().untilAsserted(() -> assertThat(text(query)).contains(expected));
    }

    void click(String query) {
        Callable<Optional<Node>> ready = () -> robot.lookup(query).queryAll().stream()
                .filter(node -> visible(node)
                        && !node.isDisabled()
                        && !node.getScene().getRoot().isNeedsLayout())
                .findFirst();
        robot.clickOn(TestWorkspace.eventually()
                .until(() -> onScreen(ready), Optional::isPresent)
                .orElseThrow());
    }

    void replace(String query, String text) {
        click(query);
        robot.push(KeyCode.SHORTCUT, KeyCode.A).write(text);
    }
}
