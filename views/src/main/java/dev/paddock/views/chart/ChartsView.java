package dev.paddock.views.chart;

import static dev.paddock.views.widgets.Widgets.bar;
import static dev.paddock.views.widgets.Widgets.enabledWhen;
import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.iconButton;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;

import atlantafx.base.theme.Styles;
import dev.paddock.model.chart.Chart;
import dev.paddock.styles.Icon;
import javafx.scene.control.Button;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.VBox;
import org.controlsfx.control.SegmentedButton;

/** A chart under its chooser. */
public final class ChartsView extends VBox {
    public ChartsView(ChartsViewModel model) {
        var chooser = new SegmentedButton();
        model.titles().subscribe(titles -> {
            if (!titles.equals(
                    chooser.getButtons().stream().map(ToggleButton::getText).toList())) {
                chooser.getButtons()
                        .setAll(titles.stream()
                                .map(title -> segment(model, title))
                                .toList());
                mark(chooser, model);
            }
        });
        model.shown().subscribe(_ -> mark(chooser, model));
        Button save = styled(
                withId(
                        "save-chart",
                        iconButton("Save the chart as PNG", Icon.PICTURE, () -> model.save(ChartPane::picture))),
                Styles.FLAT);
        getStyleClass().add("charts");
        getChildren()
                .addAll(
                        styled(
                                bar(
                                        shownWhen(model.titles().map(titles -> titles.size() > 1), chooser),
                                        spacer(),
                                        enabledWhen(model.shown().map(_ -> true), save)),
                                "chart-tools"),
                        growing(new ChartPane(model.shown())));
        setPrefWidth(0);
        setMinWidth(0);
    }

    private static ToggleButton segment(ChartsViewModel model, String title) {
        var button = new ToggleButton(title);
        button.setOnAction(_ -> {
            model.choose(title);
            button.setSelected(true);
        });
        return button;
    }

    private static void mark(SegmentedButton chooser, ChartsViewModel model) {
        Chart shown = model.shown().getValue();
        chooser.getButtons()
                .forEach(button ->
                        button.setSelected(shown != null && button.getText().equals(shown.title())));
    }
}
