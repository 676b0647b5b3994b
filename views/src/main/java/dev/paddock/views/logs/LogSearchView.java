package dev.paddock.views.logs;

import static dev.paddock.views.widgets.Widgets.bar;
import static dev.paddock.views.widgets.Widgets.copyable;
import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.iconButton;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.link;
import static dev.paddock.views.widgets.Widgets.named;
import static dev.paddock.views.widgets.Widgets.searchField;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.toggle;
import static dev.paddock.views.widgets.Widgets.withId;
import static dev.paddock.views.widgets.Widgets.wrapped;
import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.logs.LogLine;
import dev.paddock.model.logs.LogMatch;
import dev.paddock.model.text.Sentences;
import dev.paddock.model.text.Units;
import dev.paddock.styles.Icon;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.Badge;
import dev.paddock.views.widgets.Placeholder;
import dev.paddock.views.widgets.Tables;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/** The Log search screen. */
final class LogSearchView extends VBox {
    LogSearchView(LogSearchViewModel model, Consumer<LogMatch> open) {
        TableView<LogMatch> table = Tables.following(
                model.matches(),
                match -> match,
                Placeholder.of(
                        model.live,
                        "Could not search",
                        Placeholder.message(Icon.SEARCH, "Search every submission's log", label(model.emptyReason()))),
                List.of(
                        Tables.fixed("When", 160, model::time),
                        Tables.fixed(
                                "Submission", 230, match -> match.submission().toString()),
                        Tables.badges(
                                "Level",
                                90,
                                match -> new SimpleObjectProperty<>(
                                        badge(match.line().level()))),
                        Tables.fixed(
                                "Stage",
                                130,
                                match -> requireNonNullElse(match.line().stage(), Units.MISSING)),
                        Tables.fixed("Line", 620, match -> match.line().message())));
        Tables.onOpen(
                table,
                () -> Optional.ofNullable(table.getSelectionModel().getSelectedItem())
                        .ifPresent(open));
        ObservableValue<String> whole = table.getSelectionModel()
                .selectedItemProperty()
                .map(match -> Sentences.of(match.line().message(), 1000));
        getChildren()
                .addAll(
                        bar(
                                withId(
                                        "search-logs",
                                        styled(searchField("Search all logs", model.text), "first-focus")),
                                named(
                                        "Regular expression",
                                        toggle(".*", "Search with a regular expression", model.regex)),
                                toggle("Errors", "Only errors", model.errorsOnly),
                                label("From", "muted"),
                                duration("How long ago it begins", "1d", model.since),
                                label("ago to", "muted"),
                                duration("How long ago it ends", "now", model.until),
                                withId("log-matches", label(model.summary(), "muted")),
                                spacer(),
                                iconButton("Search again", Icon.RETRY, model::search)),
                        growing(withId("found-lines", named("Matching lines", table))),
                        shownWhen(
                                whole.map(_ -> true), styled(bar(copyable(wrapped(label(whole, "mono")))), "footer")));
        setMinHeight(0);
    }

    private static Node duration(String name, String prompt, StringProperty text) {
        var field = named(name, new TextField());
        field.setPromptText(prompt);
        field.setPrefWidth(64);
        link(field, field.textProperty(), text);
        return field;
    }

    private static Badge badge(LogLine.Level level) {
        return switch (level) {
            case INFO -> new Badge(Icon.INFO, "info", Tone.NEUTRAL);
            case WARN -> new Badge(Icon.WARNING, "warn", Tone.WARNING);
            case ERROR -> new Badge(Icon.FAILED, "error", Tone.DANGER);
        };
    }
}
