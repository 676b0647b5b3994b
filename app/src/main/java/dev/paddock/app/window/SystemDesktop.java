package dev.paddock.app.window;

import dev.paddock.app.wiring.Paddock;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.services.io.SafeFiles;
import dev.paddock.services.io.process.Launch;
import dev.paddock.services.workspace.Workspace;
import dev.paddock.services.workspace.sample.SampleWorkspace;
import dev.paddock.styles.Theme;
import dev.paddock.views.context.Desktop;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import javafx.application.ColorScheme;
import javafx.application.Platform;
import javafx.beans.value.ObservableValue;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** The real desktop. */
record SystemDesktop(Stage stage, Paddock paddock, Map<String, String> environment) implements Desktop {
    @Override
    public ObservableValue<Theme> theme() {
        return Platform.getPreferences()
                .colorSchemeProperty()
                .map(scheme -> scheme == ColorScheme.DARK ? Theme.DARK : Theme.LIGHT);
    }

    @Override
    public void announce(String text) {
        if (!stage.isFocused() && paddock.workspace().settings().window().notifications()) {
            Thread.startVirtualThread(() -> Notifier.show(text, environment));
        }
    }

    @Override
    public void openSample() {
        Path folder = SampleWorkspace.beside(paddock.workspace().folder());
        if (!Files.exists(Workspace.open(folder, environment).database())) {
            SampleWorkspace.fill(folder, SampleWorkspace.USUAL_SIZE, InstantSource.system(), _ -> {});
        }
        var sample = new Paddock(folder, environment);
        var _ = new MainWindow(sample, environment).open().whenComplete((_, _) -> sample.close());
    }

    @Override
    public void open(Path file) {
        Path program = Launch.find("xdg-open", environment)
                .or(() -> Launch.find("open", environment)
                        .filter(_ -> System.getProperty("os.name").startsWith("Mac")))
                .orElseThrow(() -> new BadInputException(
                        "Nothing here opens files for Paddock. Install xdg-utils, or open " + file + " yourself."));
        try {
            Launch.startAndForget(
                    List.of(program.toString(), file.toAbsolutePath().toString()));
        } catch (IOException e) {
            throw new UncheckedIOException("Could not open " + file + ": " + SafeFiles.reason(e) + ".", e);
        }
    }

    @Override
    public void openManual() {
        open(Manual.writeTo(paddock.workspace().folder().resolve("manual")));
    }

    @Override
    public List<Map.Entry<String, String>> about() {
        return List.of(
                Map.entry("Version", Paddock.version()),
                Map.entry(
                        "Runs on",
                        "Java " + Runtime.version() + ", JavaFX " + System.getProperty("javafx.version") + ", "
                                + System.getProperty("os.name")),
                Map.entry("Workspace", paddock.workspace().folder().toString()),
                Map.entry("Log file", paddock.workspace().diagnostics().toString()),
                Map.entry("Licence", "Apache-2.0"));
    }

    @Override
    public @Nullable Integer serveOnLoopback(@Nullable Integer port) {
        return paddock.serveOnLoopback(port);
    }

    @Override
    public void close() {
        stage.hide();
    }
}
