package dev.paddock.installer;

import dev.paddock.app.CommandLineApp;
import dev.paddock.app.Main;
import dev.paddock.app.cli.Terminal;
import dev.paddock.app.window.MainWindow;
import dev.paddock.app.wiring.Diagnostics;
import dev.paddock.app.wiring.Paddock;
import dev.paddock.services.io.Pause;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.TabPane;
import javafx.stage.Window;

/** Goes through what a start usually does, on a sample, so that Java can keep those classes ready for every later start. */
public final class Rehearsal {
    private Rehearsal() {}

    /** @param args a sample workspace */
    public static void main(String[] args) {
        Diagnostics.install();
        // The window would otherwise keep the process, and so the build, alive after a failure.
        Thread.currentThread().setUncaughtExceptionHandler((_, failure) -> {
            IO.println("The rehearsal failed: " + failure);
            Runtime.getRuntime().halt(1);
        });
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
        Scene scene = onScreen(() -> Window.getWindows().getFirst().getScene());
        for (Node button : onScreen(() -> scene.getRoot().lookupAll(".sidebar .button"))) {
            act(((Button) button)::fire);
            for (Node strip : onScreen(() -> scene.getRoot().lookupAll(".section-tabs").stream()
                    .filter(Node::isVisible)
                    .toList())) {
                var tabs = (TabPane) strip;
                tabs.getTabs().stream()
                        .skip(1)
                        .forEach(tab -> act(() -> tabs.getSelectionModel().select(tab)));
            }
        }
        paddock.close();
        Main.main(new String[] {"--version"});
    }

    private static void act(Runnable action) {
        CompletableFuture.runAsync(action, Platform::runLater).join();
        Pause.of(Duration.ofSeconds(1));
    }

    private static <T> T onScreen(Supplier<T> read) {
        return CompletableFuture.supplyAsync(read, Platform::runLater).join();
    }
}
