package dev.paddock.views.shell;

import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.rigid;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;
import static dev.paddock.views.widgets.Widgets.wrapped;
import static java.util.stream.Collectors.joining;

import dev.paddock.styles.Icon;
import dev.paddock.views.widgets.Sheet;
import dev.paddock.views.widgets.Widgets;
import java.util.List;
import java.util.Map;
import javafx.scene.control.Button;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Region;

/** What this program is, and what it runs on. */
final class AboutView {
    private AboutView() {}

    static Sheet sheet(List<Map.Entry<String, String>> facts, Runnable close) {
        GridPane grid = withId("about", styled(new GridPane(), "pairs", "pane-padding"));
        facts.forEach(fact ->
                grid.addRow(grid.getRowCount(), rigid(label(fact.getKey(), "muted")), wrapped(label(fact.getValue()))));
        Button done = button("Close", null, close);
        var sheet = new Sheet(
                "About Paddock",
                grid,
                List.of(
                        button(
                                "Copy",
                                Icon.COPY,
                                () -> Widgets.copy(facts.stream()
                                        .map(fact -> fact.getKey() + ": " + fact.getValue())
                                        .collect(joining("\n")))),
                        spacer(),
                        done),
                done,
                close);
        sheet.setMaxSize(620, Region.USE_PREF_SIZE);
        return sheet;
    }
}
