package dev.paddock.views.shell;

import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;

import dev.paddock.views.widgets.Sheet;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Region;

/** Every key: the commands', and those that belong to one screen. */
final class ShortcutsView {

    private static final List<List<String>> OTHERS = List.of(
            List.of("A to Z", "Press the nearest button that shows the letter"),
            List.of("1 to 8", "Choose a tab; in the Arena, vote"),
            List.of("F2 to F4", "Choose a tab at the top of the screen"),
            List.of("F", "Fill the window with the table or the details"),
            List.of("L", "Fill the window with the log"),
            List.of("Enter", "Open the chosen row or card"),
            List.of("E, Shift+E", "In a log: the next or the previous error"),
            List.of("Shift+F10", "A table's menu: act, copy, sort, choose columns"),
            List.of(KeyCombination.keyCombination("Shortcut+A").getDisplayText(), "Select all rows or log lines"),
            List.of(
                    KeyCombination.keyCombination("Shortcut+C").getDisplayText(),
                    "Copy the selected rows or log lines"),
            List.of("Esc", "Go back, or close a dialog or the notices"));

    private ShortcutsView() {}

    static Sheet sheet(List<Command> commands, Runnable close) {
        List<List<String>> rows = Stream.concat(
                        commands.stream()
                                .filter(command -> !command.keys().isEmpty())
                                .map(command -> List.of(
                                        command.shownKeys(), command.title().replace("…", ""))),
                        OTHERS.stream())
                .toList();
        GridPane grid = withId("shortcuts", styled(new GridPane(), "pairs", "pane-padding"));
        int half = (rows.size() + 1) / 2;
        for (int i = 0; i < rows.size(); i++) {
            grid.add(label(rows.get(i).getFirst(), "mono", "muted"), i / half * 2, i % half);
            grid.add(label(rows.get(i).getLast()), i / half * 2 + 1, i % half);
        }
        Button done = button("Close", null, close);
        var sheet = new Sheet("Keyboard shortcuts", grid, List.of(spacer(), done), done, close);
        sheet.setMaxSize(Region.USE_PREF_SIZE, Region.USE_PREF_SIZE);
        return sheet;
    }
}
