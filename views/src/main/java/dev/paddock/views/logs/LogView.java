package dev.paddock.views.logs;

import static dev.paddock.views.widgets.Widgets.bar;
import static dev.paddock.views.widgets.Widgets.copy;
import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.searchField;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;
import static java.util.stream.Collectors.joining;

import dev.paddock.model.log.LogLine;
import dev.paddock.styles.Icon;
import dev.paddock.styles.Tone;
import dev.paddock.views.widgets.Placeholder;
import java.util.Set;
import javafx.application.Platform;
import javafx.collections.ListChangeListener;
import javafx.css.PseudoClass;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The Logs tab. Scrolling up pauses following. */
public final class LogView extends VBox {
    private static final double LINE_HEIGHT = 20;
    private static final KeyCombination COPY = KeyCombination.keyCombination("Shortcut+C");
    private static final Set<KeyCode> UPWARD = Set.of(KeyCode.UP, KeyCode.PAGE_UP, KeyCode.HOME);

    public LogView(LogViewModel model) {
        ListView<LogLine> list = withId("log", styled(new ListView<>(model.lines()), "log", "mono"));
        list.setAccessibleText("Log");
        list.setFixedCellSize(LINE_HEIGHT);
        list.setCellFactory(_ -> new LineCell(model));
        list.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        list.setPlaceholder(Placeholder.of(
                model.live(),
                label(
                        model.search()
                                .map(text -> text.isEmpty()
                                        ? "No lines yet. They appear when the run starts."
                                        : "No line matches."),
                        "muted")));

        Runnable keepAtEnd = () -> Platform.runLater(() -> {
            if (model.follow().get()) {
                // The list learns of new lines in its next layout, and would stop short of them before that.
                list.layout();
                list.scrollTo(model.lines().size() - 1);
            }
        });
        model.lines().addListener((ListChangeListener<LogLine>) _ -> keepAtEnd.run());
        model.follow().subscribe(_ -> keepAtEnd.run());
        list.heightProperty().subscribe(_ -> keepAtEnd.run());
        list.addEventFilter(
                ScrollEvent.SCROLL, scroll -> model.follow().set(model.follow().get() && scroll.getDeltaY() <= 0));
        list.addEventFilter(MouseEvent.MOUSE_PRESSED, _ -> model.follow().set(false));
        list.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (UPWARD.contains(key.getCode())) {
                model.follow().set(false);
            } else if (COPY.match(key)) {
                copy(list.getSelectionModel().getSelectedItems().stream()
                        .map(model::text)
                        .collect(joining("\n")));
            }
        });

        var follow = new ToggleButton("Follow", Icon.FOLLOW.create());
        follow.selectedProperty().bindBidirectional(model.follow());
        getChildren()
                .addAll(
                        bar(
                                withId("log-search", searchField("Search the log", model.search())),
                                label(model.summary(), "muted"),
                                spacer(),
                                follow),
                        growing(list));
    }

    private static final class LineCell extends ListCell<LogLine> {
        private final LogViewModel model;

        LineCell(LogViewModel model) {
            this.model = model;
        }

        @Override
        protected void updateItem(@Nullable LogLine line, boolean empty) {
            super.updateItem(line, empty);
            setText(line == null ? null : model.text(line));
            pseudoClassStateChanged(
                    PseudoClass.getPseudoClass("output"),
                    line != null && !line.source().equals(LogLine.ENGINE));
            Tone tone = switch (line == null ? LogLine.Level.INFO : line.level()) {
                case INFO -> Tone.NEUTRAL;
                case WARN -> Tone.WARNING;
                case ERROR -> Tone.DANGER;
            };
            tone.applyTo(this);
        }
    }
}
