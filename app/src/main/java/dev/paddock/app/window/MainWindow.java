package dev.paddock.app.window;

import dev.paddock.app.wiring.Paddock;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.team.Duty;
import dev.paddock.services.operations.Failures;
import dev.paddock.services.operations.Queries;
import dev.paddock.services.threads.Pause;
import dev.paddock.services.threads.Repeater;
import dev.paddock.styles.Theme;
import dev.paddock.views.context.Changes;
import dev.paddock.views.context.FilePicker;
import dev.paddock.views.context.Messages;
import dev.paddock.views.context.Tasks;
import dev.paddock.views.context.ViewContext;
import dev.paddock.views.shell.ShellView;
import dev.paddock.views.shell.ShellViewModel;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import javafx.application.ColorScheme;
import javafx.application.Platform;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Rectangle2D;
import javafx.scene.Scene;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;

/** The window on an open workspace. It is made off the JavaFX thread, because that reads the store, and shown on it. */
public final class MainWindow {
    private static final double WIDTH = 1280;
    private static final double HEIGHT = 720;
    private static final Duration TICK = Duration.ofSeconds(1);

    private final Paddock paddock;
    private final Optional<Theme> savedTheme;
    private final Changes changes = new Changes(Platform::runLater);
    private final Messages messages = new Messages();

    /** JavaFX must have started. */
    public MainWindow(Paddock paddock) {
        this.paddock = paddock;
        this.savedTheme = ShellViewModel.savedTheme(paddock.operations());
        // The feed starts before anything is read, so that no change can fall between the two.
        paddock.startFeed(changes::accept);
        paddock.startEngine(Duty.Kind.WINDOW);
    }

    /** Opens the window and returns when the user has closed it. */
    public static void run(Paddock paddock) {
        try {
            Platform.startup(() -> {});
        } catch (UnsupportedOperationException e) {
            throw new BadInputException("The window could not open (" + e.getMessage()
                    + "). Check DISPLAY, or see `paddock --help` for the commands.");
        }
        var window = new MainWindow(paddock);
        var closed = new CountDownLatch(1);
        CompletableFuture.runAsync(
                        () -> {
                            var stage = new Stage();
                            stage.addEventHandler(WindowEvent.WINDOW_HIDDEN, _ -> closed.countDown());
                            window.show(stage, new SystemFilePicker(stage));
                            Thread.currentThread().setUncaughtExceptionHandler(window::unexpected);
                        },
                        Platform::runLater)
                .join();
        try {
            closed.await();
        } catch (InterruptedException e) {
            throw Pause.cancelled();
        }
    }

    public void show(Stage stage, FilePicker files) {
        Queries queries = paddock.operations().queries();
        var now = new SimpleObjectProperty<>(queries.now());
        var clock = new Repeater("clock", TICK, () -> Platform.runLater(() -> now.set(queries.now())));
        var context = new ViewContext(
                paddock.operations(),
                new Tasks(Thread::startVirtualThread, Platform::runLater),
                changes,
                messages,
                files,
                now,
                ZoneId.systemDefault());
        var model = new ShellViewModel(
                context,
                savedTheme.orElse(
                        Platform.getPreferences().getColorScheme() == ColorScheme.DARK ? Theme.DARK : Theme.LIGHT));
        model.theme().subscribe(Theme::apply);

        Rectangle2D screen = Screen.getPrimary().getVisualBounds();
        var scene = new Scene(
                new ShellView(
                        model,
                        withTilde(paddock.workspace().folder())
                                + (paddock.workspace().settings().database() == null ? "" : " on PostgreSQL")),
                Math.min(WIDTH, screen.getWidth()),
                Math.min(HEIGHT, screen.getHeight()));
        Theme.prepare(scene);
        stage.setScene(scene);
        // Left to centre itself, the window now and then opened with its title bar off the screen.
        stage.setX(screen.getMinX() + (screen.getWidth() - scene.getWidth()) / 2);
        stage.setY(screen.getMinY() + (screen.getHeight() - scene.getHeight()) / 3);
        stage.setTitle("Paddock");
        stage.setMinWidth(1120);
        stage.setMinHeight(640);
        stage.setOnCloseRequest(request -> {
            request.consume();
            model.requestClose(stage::hide);
        });
        stage.setOnHidden(_ -> clock.close());
        stage.show();
        clock.start();
    }

    private static String withTilde(Path folder) {
        Path home = Path.of(System.getProperty("user.home"));
        return folder.startsWith(home) ? "~/" + home.relativize(folder) : folder.toString();
    }

    private void unexpected(Thread thread, Throwable failure) {
        System.getLogger(MainWindow.class.getName())
                .log(System.Logger.Level.ERROR, "Uncaught in " + thread.getName(), failure);
        Platform.runLater(() -> messages.error(Failures.describe(failure)));
    }
}
