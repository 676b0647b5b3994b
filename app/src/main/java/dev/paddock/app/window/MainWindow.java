package dev.paddock.app.window;

import static java.util.Objects.requireNonNull;

import dev.paddock.app.wiring.Paddock;
import dev.paddock.model.engine.EngineRole;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.problem.Problem;
import dev.paddock.services.io.Repeater;
import dev.paddock.services.submission.Submissions;
import dev.paddock.services.targets.Failures;
import dev.paddock.services.workspace.WorkspaceCopy;
import dev.paddock.styles.Theme;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.Changes;
import dev.paddock.views.context.Drafts;
import dev.paddock.views.context.FilePicker;
import dev.paddock.views.context.Messages;
import dev.paddock.views.context.Remembered;
import dev.paddock.views.context.Tasks;
import dev.paddock.views.context.ViewContext;
import dev.paddock.views.shell.Screen;
import dev.paddock.views.shell.ShellView;
import dev.paddock.views.shell.ShellViewModel;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;
import org.slf4j.LoggerFactory;

/** The window on an open workspace. It is made off the JavaFX thread, because that reads the store, and shown on it. */
public final class MainWindow {
    private static final Duration TICK = Duration.ofSeconds(1);

    /** JavaFX does not say when a frame has reached the screen. */
    private static final javafx.util.Duration FIRST_FRAME = javafx.util.Duration.millis(500);

    private final Paddock paddock;
    private final Map<String, String> environment;
    private final Remembered remembered;
    private final boolean sample;
    private final Changes changes = new Changes(Platform::runLater);
    private final Messages messages = new Messages();

    public MainWindow(Paddock paddock, Map<String, String> environment) {
        this.paddock = paddock;
        this.environment = environment;
        remembered = new Remembered(paddock.services().preferences());
        sample = paddock.services().storage().facts().sample();
        // The feed starts before anything is read, so that no change can fall between the two.
        paddock.startFeed(changes::accept);
        if (paddock.copy().isEmpty()) {
            paddock.startEngine(EngineRole.Mode.WINDOW);
        }
    }

    /** Opens the window and returns when the user has closed it. */
    public static void run(Supplier<Paddock> opener, Map<String, String> environment) {
        // JavaFX and the store take about as long to start, and neither needs the other.
        var toolkit = CompletableFuture.runAsync(
                () -> Platform.startup(Theme::preload), Thread.ofPlatform().daemon()::start);
        Paddock paddock = opener.get();
        try {
            toolkit.join();
        } catch (CompletionException e) {
            throw new BadInputException(
                    "The window could not open (" + requireNonNull(e.getCause()).getMessage()
                            + "). Check DISPLAY, or see `paddock --help` for the commands.");
        }
        var window = new MainWindow(paddock, environment);
        Platform.runLater(
                () -> Thread.currentThread().setUncaughtExceptionHandler((_, failure) -> window.unexpected(failure)));
        window.open().join();
    }

    /** @return ends when the user has closed it */
    public CompletableFuture<Void> open() {
        var closed = new CompletableFuture<Boolean>();
        return CompletableFuture.runAsync(
                        () -> {
                            var stage = new Stage();
                            stage.addEventHandler(WindowEvent.WINDOW_HIDDEN, _ -> closed.complete(true));
                            show(stage, new SystemFilePicker(stage));
                        },
                        Platform::runLater)
                .thenCompose(_ -> closed)
                .thenRunAsync(remembered::save);
    }

    public void show(Stage stage, FilePicker files) {
        Submissions submissions = paddock.services().submissions();
        var now = new SimpleObjectProperty<>(submissions.now());
        var clock = new Repeater("clock", TICK, () -> Platform.runLater(() -> now.set(submissions.now())));
        var noted = new HashSet<Problem>();
        now.subscribe(_ -> paddock.unreadableRows().stream()
                .filter(noted::add)
                .forEach(row -> messages.tell(Tone.WARNING, row.toString())));
        var memory = new Repeater("preferences", TICK.multipliedBy(2), remembered::save);
        var drawn = new SimpleBooleanProperty();
        var context = new ViewContext(
                new Tasks(Thread::startVirtualThread, Platform::runLater, this::unexpected),
                changes,
                messages,
                files,
                new SystemDesktop(stage, paddock, environment),
                remembered,
                new Drafts(),
                drawn,
                now,
                submissions::now,
                ZoneId.systemDefault());
        var model = new ShellViewModel(
                context,
                paddock.services(),
                paddock.workspace().settings().window().startsOnSubmissions() ? Screen.SUBMISSIONS : Screen.OVERVIEW,
                sample);
        model.theme().subscribe(Theme::apply);
        var scene = Placement.restore(stage, new ShellView(model, place()), remembered);
        Theme.prepare(scene);
        stage.setTitle(sample ? "Paddock (sample data)" : "Paddock");
        stage.getIcons().add(Theme.icon());
        stage.setOnCloseRequest(request -> {
            request.consume();
            model.requestClose();
        });
        stage.setOnHidden(_ -> Thread.startVirtualThread(() -> {
            clock.close();
            memory.close();
        }));
        stage.show();
        var firstFrame = new PauseTransition(FIRST_FRAME);
        firstFrame.setOnFinished(_ -> drawn.set(true));
        firstFrame.play();
        clock.start();
        memory.start();
        paddock.copy().ifPresent(copy -> askAbout(copy, context, stage));
    }

    private void askAbout(WorkspaceCopy copy, ViewContext context, Stage stage) {
        stage.setTitle("Paddock (a copy, read-only)");
        messages.ask(new Messages.Question(
                "This folder is a copy of " + copy.original() + ". Make it a separate workspace?",
                List.of(
                        "Leaves the original and its servers alone",
                        "Keeps every record here, with nothing deployed",
                        "Closes this window, so that you can open it anew",
                        "To use this folder in place of the original, run `paddock workspace take-over` instead"),
                "Make it separate",
                "Only look",
                () -> context.perform(copy::detach, stage::hide)));
    }

    private String place() {
        Path home = Path.of(System.getProperty("user.home"));
        Path folder = paddock.workspace().folder();
        return (folder.startsWith(home) ? "~/" + home.relativize(folder) : folder.toString())
                + (paddock.workspace().settings().database() == null ? "" : " on PostgreSQL");
    }

    /** For a failure that no message was written for, on any thread. */
    public void unexpected(Throwable failure) {
        LoggerFactory.getLogger(MainWindow.class).error("Unexpected error", failure);
        var trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        String details = paddock.secrets()
                .scrub(Paddock.version() + " on " + System.getProperty("os.name") + ", Java " + Runtime.version() + "\n"
                        + trace);
        Platform.runLater(() -> messages.defect(paddock.secrets().redact(Failures.describe(failure)), details));
    }
}
