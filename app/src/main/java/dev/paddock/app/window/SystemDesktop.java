package dev.paddock.app.window;

import dev.paddock.app.wiring.Paddock;
import dev.paddock.services.workspace.Workspace;
import dev.paddock.services.workspace.sample.SampleWorkspace;
import dev.paddock.styles.Theme;
import dev.paddock.views.context.Desktop;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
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
    public @Nullable Integer serveOnLoopback(@Nullable Integer port) {
        return paddock.serveOnLoopback(port);
    }

    @Override
    public void close() {
        stage.hide();
    }
}
