package dev.paddock.views.context;

import dev.paddock.services.io.SafeFiles;
import dev.paddock.styles.Tone;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneId;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.beans.value.ObservableValue;

/**
 * What every view model is given, beside the services that it uses. Those may be called only inside
 * {@link Tasks#run} or a {@link Live} query.
 *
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
        ObservableValue<Instant> now,
        InstantSource clock,
        ZoneId zone) {

    /** Stands still while a screen is hidden, which every tick would otherwise lay out again. */
    public ObservableValue<Instant> nowWhile(ObservableValue<Boolean> showing) {
        return now.when(showing);
    }

    /** Repeats an action on the JavaFX thread, for as long as the window lives. */
    public void every(Duration interval, Runnable action) {
        now.map(time -> time.toEpochMilli() / interval.toMillis()).subscribe((_, _) -> action.run());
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
                .ifPresent(
                        file -> perform(() -> write.accept(file), () -> messages.tell(Tone.SUCCESS, "Saved " + file)));
    }

    /** Runs work whose failure is shown as a notice. */
    public <T> void attempt(Supplier<T> work, Consumer<T> onResult) {
        var _ = tasks.run(work, onResult, messages::error);
    }
}
