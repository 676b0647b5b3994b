package dev.paddock.views.configuration;

import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.captioned;
import static dev.paddock.views.widgets.Widgets.copy;
import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.readOnlyText;
import static dev.paddock.views.widgets.Widgets.scrolling;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.styled;

import dev.paddock.styles.Icon;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** The Configuration tab. Every value can be selected and copied. */
public final class ConfigurationView extends StackPane {
    public ConfigurationView(ConfigurationViewModel model) {
        var columns = new HBox(24);
        model.sections()
                .subscribe(sections -> columns.getChildren()
                        .setAll(sections.stream()
                                .map(ConfigurationView::section)
                                .toList()));
        TextArea manifest = readOnlyText(model.manifest());
        manifest.setPrefRowCount(3);
        getChildren()
                .add(scrolling(styled(
                        new VBox(
                                columns,
                                shownWhen(model.manifest().map(_ -> true), captioned("Server manifest", manifest)),
                                button("Copy the spec as JSON", Icon.COPY, () -> copy(model.specJson()))),
                        "pane-padding")));
    }

    private static Node section(ConfigurationViewModel.Section section) {
        GridPane grid = styled(new GridPane(), "pairs");
        grid.add(label(section.title(), "section-title"), 0, 0, 2, 1);
        int longest = 0;
        for (var entry : section.values()) {
            TextField value = styled(new TextField(entry.getValue()), "value", "mono");
            value.setEditable(false);
            value.setFocusTraversable(false);
            value.setPrefWidth(0);
            GridPane.setHgrow(value, Priority.ALWAYS);
            Label name = label(entry.getKey(), "muted");
            name.setMinWidth(Region.USE_PREF_SIZE);
            grid.addRow(grid.getRowCount(), name, value);
            longest = Math.max(longest, entry.getValue().length());
        }
        // Sections share the width by how much they have to show.
        grid.setPrefWidth(140 + 7.5 * Math.min(longest, 60));
        return growing(grid);
    }
}
