package dev.paddock.views.shell;

import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.services.submission.SubmissionQuery;
import dev.paddock.services.submission.Submissions;
import dev.paddock.views.context.Badge;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.ViewContext;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The commands that can be run now, and the submissions, that have every word typed. */
final class PaletteViewModel {
    private static final int SUBMISSIONS = 20;

    final StringProperty text = new SimpleStringProperty("");

    private final ObjectProperty<List<Command>> matches = new SimpleObjectProperty<>(List.of());

    private @Nullable Consumer<Command> waiting;

    PaletteViewModel(
            ViewContext context, Submissions submissions, List<Command> commands, Consumer<SubmissionId> open) {
        var found = new Live<List<SubmissionState>>(context.tasks(), states -> {
            matches.set(Stream.concat(
                            matching(commands),
                            states.stream()
                                    .map(state -> new Command(
                                            Command.Group.PALETTE_ONLY,
                                            state.id() + "  ·  "
                                                    + Badge.of(state).word(),
                                            "",
                                            () -> open.accept(state.id()))))
                    .toList());
            Optional.ofNullable(waiting)
                    .ifPresent(run -> matches.get().stream().findFirst().ifPresent(run));
            waiting = null;
        });
        text.subscribe(words -> {
            waiting = null;
            matches.set(matching(commands).toList());
            found.show(words.isBlank() ? null : () -> submissions.submissionsOf(query(words), null));
        });
    }

    ObservableValue<List<Command>> matches() {
        return matches;
    }

    /** For an Enter that comes before the submissions have been searched. It is forgotten if more is typed. */
    void whenFound(Consumer<Command> run) {
        waiting = run;
    }

    /** The newest first, unless a version is typed: then Enter must open v1, and not v19. */
    private static SubmissionQuery query(String words) {
        SubmissionQuery all = SubmissionQuery.ALL.matching(words, null).page(0, SUBMISSIONS);
        return words.strip().matches("(?i).*_v\\d+") ? all.sortedBy(SubmissionQuery.Sort.ID, false) : all;
    }

    private Stream<Command> matching(List<Command> commands) {
        List<String> words = List.of(text.get().toLowerCase(Locale.ROOT).strip().split("\\s+", -1));
        return commands.stream()
                .filter(command -> command.enabled().getValue()
                        && words.stream().allMatch(command.title().toLowerCase(Locale.ROOT)::contains));
    }
}
