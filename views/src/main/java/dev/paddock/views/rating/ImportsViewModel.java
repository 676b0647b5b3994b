package dev.paddock.views.rating;

import dev.paddock.model.engine.Progress;
import dev.paddock.model.rating.BattleImport;
import dev.paddock.model.rating.Pool;
import dev.paddock.model.subject.Topic;
import dev.paddock.model.text.Units;
import dev.paddock.services.rating.BattleImports;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.Messages;
import dev.paddock.views.context.ViewContext;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;

/** The imported files of battles, and an import under way. */
final class ImportsViewModel {
    private final ViewContext context;
    private final BattleImports imports;
    private final Consumer<Pool> showPool;
    private final Live<List<BattleImport>> live;
    private final ReadOnlyObjectWrapper<List<BattleImport>> files = new ReadOnlyObjectWrapper<>(List.of());
    private final ReadOnlyObjectWrapper<@Nullable Progress> progress = new ReadOnlyObjectWrapper<>();
    private final ReadOnlyStringWrapper error = new ReadOnlyStringWrapper("");
    private final ObjectProperty<@Nullable Subscription> running = new SimpleObjectProperty<>();

    /** @param showPool turns the leaderboard to the pool that an import went into */
    ImportsViewModel(
            ViewContext context, BattleImports imports, ObservableValue<Boolean> showing, Consumer<Pool> showPool) {
        this.imports = imports;
        this.context = context;
        this.showPool = showPool;
        live = new Live<>(context.tasks(), files::set);
        live.show(() -> imports.list().reversed());
        live.followWhile(showing, context.changes(), Topic.RATINGS);
    }

    /** The newest first. */
    ReadOnlyObjectProperty<List<BattleImport>> files() {
        return files.getReadOnlyProperty();
    }

    ObservableValue<Boolean> importing() {
        return running.isNotNull();
    }

    /** Null until the first rows have been read. */
    ReadOnlyObjectProperty<@Nullable Progress> progress() {
        return progress.getReadOnlyProperty();
    }

    /** Why the last import was refused; empty if it was not. It stays, because the file has to be mended by it. */
    ReadOnlyStringProperty error() {
        return error.getReadOnlyProperty();
    }

    void dismissError() {
        error.set("");
    }

    String time(BattleImport file) {
        return Units.timestamp(file.importedAt(), context.zone());
    }

    Live<?> live() {
        return live;
    }

    void importFiles(boolean modelJudged) {
        List<Path> chosen =
                running.get() == null ? context.files().dataFiles("Choose files of battles", true) : List.of();
        if (chosen.isEmpty()) {
            return;
        }
        error.set("");
        progress.set(null);
        running.set(context.tasks()
                .run(
                        () -> imports.add(
                                chosen,
                                modelJudged,
                                read -> context.tasks().ui().execute(() -> progress.set(read))),
                        results -> {
                            running.set(null);
                            showPool.accept(modelJudged ? Pool.JUDGE : Pool.PEOPLE);
                            results.forEach(result -> context.messages()
                                    .tell(result.added() ? Tone.SUCCESS : Tone.NEUTRAL, result.message()));
                        },
                        failure -> {
                            running.set(null);
                            error.set("Nothing was imported. " + failure);
                        }));
    }

    void cancel() {
        Optional.ofNullable(running.get()).ifPresent(Subscription::unsubscribe);
        running.set(null);
    }

    void undo(BattleImport file) {
        context.messages()
                .ask(Messages.Question.withReason(
                        "Undo the import of " + file.fileName() + "?",
                        BattleImports.consequencesOfUndoing(file),
                        "Undo the import",
                        true,
                        reason -> context.perform(
                                () -> imports.undo(file, reason),
                                () -> context.messages().tell(Tone.NEUTRAL, "Removed " + file.describe() + "."))));
    }
}
