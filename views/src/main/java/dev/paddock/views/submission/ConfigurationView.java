package dev.paddock.views.submission;

import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.columns;
import static dev.paddock.views.widgets.Widgets.copy;
import static dev.paddock.views.widgets.Widgets.copyable;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.scrolling;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.wrapped;

import dev.paddock.styles.Icon;
import java.util.List;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** The Configuration tab. A right click copies any value. */
final class ConfigurationView extends StackPane {
    /** The sections' shares of the width, in percent. */
    private static final List<Integer> SHARES = List.of(35, 22, 43);

    ConfigurationView(ConfigurationViewModel model) {
        var values = new BorderPane();
        values.centerProperty()
                .bind(model.sections()
                        .map(sections -> columns(
                                20,
                                SHARES,
                                sections.stream()
                                        .map(ConfigurationView::section)
                                        .toList())));
        getChildren()
                .add(scrolling(styled(
                        new VBox(values, button("Copy the spec as JSON", Icon.COPY, () -> copy(model.specJson()))),
                        "pane-padding")));
    }

    private static Node section(ConfigurationViewModel.Section section) {
        GridPane grid = styled(new GridPane(), "pairs");
        grid.add(label(section.title(), "section-title"), 0, 0, 2, 1);
        for (var entry : section.values()) {
            Label name = label(entry.getKey(), "muted");
            name.setMinWidth(Region.USE_PREF_SIZE);
            GridPane.setValignment(name, VPos.TOP);
            grid.addRow(grid.getRowCount(), name, copyable(wrapped(label(entry.getValue(), "mono"))));
        }
        return grid;
    }
}
