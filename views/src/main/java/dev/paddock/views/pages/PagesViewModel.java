package dev.paddock.views.pages;

import dev.paddock.model.engine.Progress;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.pages.PageImports;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.ViewContext;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;

/** An import of pages, from its start to its report. */
public final class PagesViewModel {
    private final ViewContext context;
    private final PageImports pages;
    private final Consumer<SubmissionId> open;
    private final ReadOnlyBooleanWrapper showing = new ReadOnlyBooleanWrapper();
    private final ReadOnlyObjectWrapper<@Nullable Progress> progress = new ReadOnlyObjectWrapper<>();
    private final ReadOnlyStringWrapper summary = new ReadOnlyStringWrapper("");
    private final ReadOnlyObjectWrapper<List<PageImports.PageResult>> remarks = new ReadOnlyObjectWrapper<>(List.of());
    private final ObjectProperty<@Nullable Subscription> running = new SimpleObjectProperty<>();

    /** @param open shows a submission that was imported */
    public PagesViewModel(ViewContext context, PageImports pages, Consumer<SubmissionId> open) {
        this.pages = pages;
        this.context = context;
        this.open = open;
    }

    /** Whether there is an import under way, or a report that must be read. */
    public ReadOnlyBooleanProperty showing() {
        return showing.getReadOnlyProperty();
    }

    public ObservableValue<Boolean> importing() {
        return running.isNotNull();
    }

    public ReadOnlyObjectProperty<@Nullable Progress> progress() {
        return progress.getReadOnlyProperty();
    }

    public ReadOnlyStringProperty summary() {
        return summary.getReadOnlyProperty();
    }

    /** What was refused, then what was imported with something missing. */
    public ObservableValue<List<String>> remarks() {
        return remarks.map(results ->
                results.stream().map(PageImports.PageResult::describe).toList());
    }

    public void chooseFiles() {
        importFiles(context.files().dataFiles("Choose submission pages", true));
    }

    public void chooseFolder() {
        importFiles(context.files().folder("Choose a folder of submission pages").stream()
                .toList());
    }

    public void importFiles(List<Path> paths) {
        if (!paths.isEmpty()) {
            start(() -> pages.files(paths, done -> context.tasks().ui().execute(() -> progress.set(done))));
        }
    }

    void importText(String text) {
        start(() -> List.of(pages.text(text)));
    }

    /** Stops an import under way. The pages that it has stored stay. */
    public void close() {
        Optional.ofNullable(running.get()).ifPresent(Subscription::unsubscribe);
        running.set(null);
        showing.set(false);
    }

    private void start(Supplier<List<PageImports.PageResult>> work) {
        if (running.get() != null) {
            return;
        }
        progress.set(null);
        remarks.set(List.of());
        summary.set("Reading…");
        running.set(context.tasks().run(work, this::report, failure -> {
            running.set(null);
            summary.set(failure);
        }));
        showing.set(true);
    }

    private void report(List<PageImports.PageResult> results) {
        running.set(null);
        summary.set(PageImports.summary(results));
        remarks.set(results.stream()
                .filter(result -> !result.notes().isEmpty())
                .sorted(Comparator.comparing(PageImports.PageResult::outcome).reversed())
                .toList());
        results.stream()
                .filter(result -> result.outcome() != PageImports.Outcome.REFUSED)
                .map(PageImports.PageResult::id)
                .filter(Objects::nonNull)
                .findFirst()
                .ifPresent(open);
        if (!results.isEmpty() && remarks.get().isEmpty()) {
            showing.set(false);
            context.messages().tell(Tone.SUCCESS, "Pages: " + summary.get());
        }
    }
}
