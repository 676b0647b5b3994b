package dev.paddock.views.testing;

import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.db.Feed;
import dev.paddock.services.testing.TestWorkspace;
import dev.paddock.styles.Theme;
import dev.paddock.views.context.Changes;
import dev.paddock.views.context.Desktop;
import dev.paddock.views.context.Drafts;
import dev.paddock.views.context.FilePicker;
import dev.paddock.views.context.Messages;
import dev.paddock.views.context.Remembered;
import dev.paddock.views.context.Tasks;
import dev.paddock.views.context.ViewContext;
import dev.paddock.views.form.Dialogs;
import dev.paddock.views.form.FormDialogViewModel;
import dev.paddock.views.submission.DetailViewModel;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.stream.Stream;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** A view context with no window and no threads: background work and its results wait until {@link #settle}. */
public final class TestWindow {
    public final ViewContext context;
    public final Queue<Runnable> background = new ArrayDeque<>();
    public final Queue<Runnable> ui = new ArrayDeque<>();
    /** What the user picks in the next file dialog; null to back out. */
    public Path picked;

    public final SimpleObjectProperty<Theme> systemTheme = new SimpleObjectProperty<>(Theme.LIGHT);
    public final List<String> announced = new ArrayList<>();
    public final List<Path> opened = new ArrayList<>();
    public boolean closed;
    public final SimpleBooleanProperty drawn = new SimpleBooleanProperty(true);

    private final TestWorkspace fixture;
    private final SimpleObjectProperty<Instant> now;
    private final Feed feed;

    public TestWindow(TestWorkspace fixture) {
        this.fixture = fixture;
        now = new SimpleObjectProperty<>(fixture.store.now());
        var files = new FilePicker() {
            @Override
            public Optional<Path> saveAs(String suggestedName) {
                return Optional.ofNullable(picked);
            }

            @Override
            public List<Path> dataFiles(String title, boolean several) {
                return Stream.ofNullable(picked).toList();
            }

            @Override
            public Optional<Path> folder(String title) {
                return Optional.ofNullable(picked);
            }
        };
        var desktop = new Desktop() {
            @Override
            public ObservableValue<Theme> theme() {
                return systemTheme;
            }

            @Override
            public void announce(String text) {
                announced.add(text);
            }

            @Override
            public Integer serveOnLoopback(Integer port) {
                return port;
            }

            @Override
            public void open(Path file) {
                opened.add(file);
            }

            @Override
            public void openManual() {
                throw new UnsupportedOperationException();
            }

            @Override
            public List<Map.Entry<String, String>> about() {
                return List.of();
            }

            @Override
            public void openSample() {
                throw new UnsupportedOperationException();
            }

            @Override
            public void close() {
                closed = true;
            }
        };
        context = new ViewContext(
                new Tasks(background::add, ui::add, defect -> {
                    throw new AssertionError(defect);
                }),
                new Changes(ui::add),
                new Messages(),
                files,
                desktop,
                new Remembered(fixture.services.preferences()),
                new Drafts(),
                drawn,
                now,
                fixture.store::now,
                ZoneOffset.UTC);
        feed = new Feed(fixture.store, context.changes()::accept);
    }

    /** Runs everything that is waiting, and whatever that sets off. */
    public void settle() {
        for (feed.poll(); !background.isEmpty() || !ui.isEmpty(); feed.poll()) {
            (ui.isEmpty() ? background : ui).remove().run();
        }
    }

    public void advance(Duration duration) {
        fixture.advance(duration);
        now.set(fixture.store.now());
        settle();
    }

    /** The live state of these submissions, as the detail pane has it. */
    public DetailViewModel select(SubmissionId... ids) {
        var detail = new DetailViewModel(
                context,
                fixture.services.submissions(),
                new SimpleObjectProperty<>(List.of(ids)),
                _ -> Optional.empty());
        settle();
        return detail;
    }

    /** Types into the dialog that is open or about to open, and applies it. */
    public void fill(Dialogs dialogs, Map<String, String> values) {
        settle();
        FormDialogViewModel dialog = dialogs.current().getValue();
        values.forEach((key, value) -> dialog.form.field(key).set(value));
        dialog.apply();
        settle();
    }

    public List<String> notices() {
        return context.messages().notices().stream().map(Messages.Notice::text).toList();
    }

    public Messages.Question question() {
        return context.messages().question().get();
    }
}
