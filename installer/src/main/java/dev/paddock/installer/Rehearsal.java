package dev.paddock.installer;

import dev.paddock.app.CommandLineApp;
import dev.paddock.app.Main;
import dev.paddock.app.cli.Terminal;
import dev.paddock.app.window.MainWindow;
import dev.paddock.app.wiring.Diagnostics;
import dev.paddock.app.wiring.Paddock;
import dev.paddock.model.text.Units;
import dev.paddock.services.io.Pause;
import dev.paddock.views.shell.Screen;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import javafx.application.Platform;
import javafx.scene.control.Button;
import javafx.stage.Window;

/** Goes through what a start usually does, on a sample, so that Java can keep those classes ready for every later start. */
public final class Rehearsal {
    private Rehearsal() {}

    /** @param args a sample workspace */
    public static void main(String[] args) {
        Diagnostics.install();
        Path workspace = Path.of(args[0]);
        var nowhere = new PrintWriter(Writer.nullWriter());
        for (List<String> command :
                List.of(List.of("list"), List.of("list", "--json"), List.of("leaderboard"), List.of("--help"))) {
            var _ = CommandLineApp.run(
                    command.toArray(String[]::new),
                    new Terminal(nowhere, nowhere, null),
                    Map.of("PADDOCK_WORKSPACE", args[0]),
                    workspace);
        }
        Platform.startup(() -> {});
        var paddock = new Paddock(workspace, Map.of());
        var _ = new MainWindow(paddock, Map.of()).open();
        for (Screen screen : Screen.values()) {
            CompletableFuture.runAsync(
                            () -> ((Button) Window.getWindows()
                                            .getFirst()
                                            .getScene()
                                            .lookup("#screen-" + Units.word(screen)))
                                    .fire(),
                            Platform::runLater)
                    .join();
            Pause.of(Duration.ofSeconds(1));
        }
        paddock.close();
        Main.main(new String[] {"--version"});
    }
}
