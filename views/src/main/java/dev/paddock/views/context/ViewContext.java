package dev.paddock.views.context;

import dev.paddock.services.io.SafeFiles;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/**
 * What every view model is given, beside the services that it uses. Those may be called only inside
 * {@link Tasks#run} or a {@link Live} query.
 *
 * @param drawn false until the window's first frame is on the screen
 * @param now ticks, so that ages and running durations move
 * @param clock the store's, for any thread
 */
public record ViewContext(
        Tasks tasks,
        Changes changes,
        Messages messages,
        FilePicker files,
        Desktop desktop,
        Remembered remembered,
        Drafts drafts,
        ObservableValue<Boolean> drawn,
        ObservableValue<Instant> now,
        InstantSource clock,
        ZoneId zone) {

    /** Stands still while a screen is hidden, which every tick would otherwise lay out again. */
    public ObservableValue<Instant> nowWhile(ObservableValue<Boolean> showing) {
        return now.when(showing);
    }

    /** For work that the first frame can do without, and that would take a core from it. */
    public void afterFirstFrame(Runnable action) {
        var _ = drawn.subscribe(is -> {
            if (is) {
                action.run();
            }
        });
    }

    /** The time in coarse steps, so that idle rows and cards are not laid out every second. */
    public ObservableValue<Instant> nowEvery(Duration interval) {
        var coarse = new SimpleObjectProperty<>(now.getValue());
        every(interval, () -> coarse.set(now.getValue()));
        return coarse;
    }

    /** Repeats an action on the JavaFX thread, for as long as the window lives. */
    public void every(Duration interval, Runnable action) {
        now.map(time -> time.toEpochMilli() / interval.toMillis()).subscribe((_, _) -> action.run());
    }

    /** The one target that the header has narrowed every screen to; empty for all. */
    public StringProperty scope() {
        return remembered.text("scope", "");
    }

    /** The same for a query: null for all. */
    public @Nullable String scopedTarget() {
        return scope().get().isEmpty() ? null : scope().get();
    }

    public boolean inScope(String target) {
        return scope().get().isEmpty() || scope().get().equals(target);
    }

    /** Those of a list that are on a target in scope. */
    public <T> ObservableValue<List<T>> scoped(ObservableValue<List<T>> all, Function<T, String> target) {
        return scope().flatMap(_ -> all.map(
                list -> list.stream().filter(one -> inScope(target.apply(one))).toList()));
    }

    /** Repeats an action, but only while its screen is showing. */
    public void everyWhile(ObservableValue<Boolean> showing, Duration interval, Runnable action) {
        every(interval, () -> {
            if (showing.getValue()) {
                action.run();
            }
        });
    }

    /** Runs work that has no result, and whose failure is shown as a notice. */
    public void perform(Runnable work, Runnable then) {
        attempt(
                () -> {
                    work.run();
                    return true;
                },
                _ -> then.run());
    }

    /** Asks where to save a text file, and says when it is there. */
    public void saveText(String suggestedName, Supplier<SafeFiles.Content> content) {
        save(suggestedName, file -> SafeFiles.write(file, content.get()));
    }

    public void save(String suggestedName, Consumer<Path> write) {
        files.saveAs(suggestedName)
                .ifPresent(file -> perform(
                        () -> write.accept(file),
                        () -> messages.offer(
                                "Saved " + file, "Open", () -> perform(() -> desktop.open(file), () -> {}))));
    }

    /** Runs work whose failure is shown as a notice. */
    public <T> void attempt(Supplier<T> work, Consumer<T> onResult) {
        var _ = tasks.run(work, onResult, messages::error);
    }
}
