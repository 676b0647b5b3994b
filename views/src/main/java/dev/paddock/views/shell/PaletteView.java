package dev.paddock.views.shell;

import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.named;
import static dev.paddock.views.widgets.Widgets.searchField;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;

import dev.paddock.views.widgets.Sheet;
import java.util.List;
import java.util.Optional;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A search field over a list. Enter runs the chosen line. */
final class PaletteView {
    private PaletteView() {}

    static Sheet sheet(PaletteViewModel model, Runnable close) {
        TextField field = withId("palette", searchField("Type a command, or part of a submission's id", model.text));
        ListView<Command> list = withId("palette-matches", named("Matches", styled(new ListView<>(), "palette")));
        list.setFocusTraversable(false);
        list.setPlaceholder(label("Nothing matches.", "muted"));
        list.setCellFactory(_ -> new ListCell<>() {
            @Override
            protected void updateItem(@Nullable Command command, boolean empty) {
                super.updateItem(command, empty);
                setGraphic(
                        command == null
                                ? null
                                : styled(
                                        new HBox(label(command.title()), spacer(), label(command.shownKeys(), "muted")),
                                        "card-title"));
            }
        });
        var selection = list.getSelectionModel();
        model.matches().subscribe(matches -> {
            // The submissions come a moment after the commands, and must not undo what the arrows have chosen.
            int chosen = selection.getSelectedIndex() > 0 ? matches.indexOf(selection.getSelectedItem()) : 0;
            list.getItems().setAll(matches);
            selection.select(Math.max(0, chosen));
        });
        Runnable run = () -> Optional.ofNullable(selection.getSelectedItem()).ifPresent(command -> {
            close.run();
            command.action().run();
        });
        field.setOnAction(_ -> {
            if (selection.isEmpty()) {
                model.whenFound(command -> {
                    close.run();
                    command.action().run();
                });
            } else {
                run.run();
            }
        });
        list.setOnMouseClicked(_ -> run.run());
        field.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.DOWN || key.getCode() == KeyCode.UP) {
                selection.select(Math.max(0, selection.getSelectedIndex() + (key.getCode() == KeyCode.DOWN ? 1 : -1)));
                list.scrollTo(Math.max(0, selection.getSelectedIndex() - 4));
                key.consume();
            }
        });
        var sheet = new Sheet(
                "Find a command or a submission",
                styled(new VBox(field, growing(list)), "pane-padding"),
                List.of(label("Arrows choose, Enter runs, Esc closes.", "muted")),
                field,
                () -> {
                    model.text.set("");
                    close.run();
                });
        sheet.setMaxSize(620, 480);
        return sheet;
    }
}
