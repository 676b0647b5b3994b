package dev.paddock.views.load;

import static dev.paddock.views.widgets.Widgets.bar;
import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.captioned;
import static dev.paddock.views.widgets.Widgets.checkedInput;
import static dev.paddock.views.widgets.Widgets.columns;
import static dev.paddock.views.widgets.Widgets.enabledWhen;
import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.menuItem;
import static dev.paddock.views.widgets.Widgets.rigid;
import static dev.paddock.views.widgets.Widgets.scrolling;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;
import static dev.paddock.views.widgets.Widgets.wrapped;

import atlantafx.base.theme.Styles;
import dev.paddock.styles.Icon;
import dev.paddock.views.chart.ChartsView;
import dev.paddock.views.form.FormCells;
import dev.paddock.views.widgets.Placeholder;
import java.util.List;
import java.util.Locale;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.MenuButton;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** The form on the left, and the latest round beside it. */
final class LoadView extends HBox {
    private static final double FORM_WIDTH = 400;

    LoadView(LoadViewModel model) {
        VBox form = form(model);
        form.setMinWidth(FORM_WIDTH);
        form.setPrefWidth(FORM_WIDTH);
        var export = rigid(new MenuButton(
                "Export",
                Icon.EXPORT.create(),
                menuItem("Requests as CSV", () -> model.export(false)),
                menuItem("The round as CSV", () -> model.export(true)),
                menuItem("Report with charts (HTML)", model::saveReport)));
        var figures = styled(
                new HBox(
                        growing(RoundTables.load(model.shown())),
                        growing(styled(new StackPane(RoundTables.percentiles(model.shown())), "side-panel"))),
                "footer");
        figures.setMinHeight(235);
        figures.setPrefHeight(235);
        var round = new VBox(
                styled(
                        bar(
                                label(model.title(), "heading"),
                                withId(
                                        "load-progress",
                                        rigid(label(model.shown().map(RoundReport::progress), "muted"))),
                                spacer(),
                                withId("export-load", enabledWhen(model.canExport(), export))),
                        "ruled"),
                withId(
                        "load-understood",
                        shownWhen(
                                model.understood().map(text -> !text.isEmpty()),
                                wrapped(label(model.understood(), "muted", "pane-padding")))),
                RoundTables.notes(model.shown()),
                growing(new ChartsView(model.charts)),
                figures);
        ObservableValue<Boolean> any = model.shown().map(_ -> true).orElse(false);
        Node empty = Placeholder.message(
                Icon.LOAD,
                "Load test",
                label(
                        model.running()
                                .map(
                                        running -> running
                                                ? "Waiting for the first reply…"
                                                : "Send traffic to a deployed model, or to any OpenAI-compatible server, and watch its latencies. A submission keeps its rounds; export a URL's before the next.")));
        var results =
                styled(new StackPane(shownWhen(any, round), shownWhen(any.map(some -> !some), empty)), "side-panel");
        results.setPrefWidth(0);
        setMinHeight(0);
        getChildren().addAll(form, growing(results));
    }

    private static VBox form(LoadViewModel model) {
        var destination = styled(withId("load-destination", new ComboBox<>(model.destinations())), "first-focus");
        destination.setMaxWidth(Double.MAX_VALUE);
        destination.valueProperty().bindBidirectional(model.destination);
        var none = new SimpleStringProperty("");
        Node server = new VBox(
                3,
                columns(
                        14,
                        List.of(1, 1),
                        List.of(
                                captioned(
                                        "URL *",
                                        withId("load-url", checkedInput(model.url, "http://127.0.0.1:8000", none))),
                                captioned("Model", checkedInput(model.modelName, "the first that it lists", none)))),
                label("A key is read from PADDOCK_API_KEY.", "field-help"),
                shownWhen(
                        model.url.map(
                                url -> url.strip().toLowerCase(Locale.ROOT).startsWith("https")),
                        captioned(
                                "CA file",
                                checkedInput(model.caFile, "a PEM file, if its certificate is not trusted", none))));
        ScrollPane fields = scrolling(styled(
                new VBox(
                        captioned("Send to", destination),
                        shownWhen(model.toUrl(), server),
                        new FormCells(model.form, "load-").grid(2)),
                "pane-padding"));
        fields.setMinHeight(0);
        return new VBox(
                growing(fields),
                styled(
                        bar(
                                button("Prompt file…", Icon.FOLDER, model::choosePrompts),
                                label(model.form.outlook(), "field-error"),
                                spacer(),
                                shownWhen(
                                        model.running(),
                                        withId("stop-load", button("Stop", Icon.CANCELLED, model::stop))),
                                shownWhen(
                                        model.running().map(running -> !running),
                                        withId(
                                                "start-load",
                                                button("Start", Icon.START, model::start, Styles.ACCENT)))),
                        "footer"));
    }
}
