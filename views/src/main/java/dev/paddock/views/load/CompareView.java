package dev.paddock.views.load;

import static dev.paddock.views.widgets.Widgets.banner;
import static dev.paddock.views.widgets.Widgets.bar;
import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.columns;
import static dev.paddock.views.widgets.Widgets.enabledWhen;
import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.menuItem;
import static dev.paddock.views.widgets.Widgets.named;
import static dev.paddock.views.widgets.Widgets.rigid;
import static dev.paddock.views.widgets.Widgets.searchField;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;

import atlantafx.base.theme.Styles;
import dev.paddock.model.load.compare.Change;
import dev.paddock.model.load.compare.Comparison;
import dev.paddock.styles.Icon;
import dev.paddock.styles.Tone;
import dev.paddock.views.chart.ChartsView;
import dev.paddock.views.context.Badge;
import dev.paddock.views.widgets.Placeholder;
import dev.paddock.views.widgets.Tables;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.MenuButton;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** The sides on top, their changes under them, and the charts beside the configurations. */
final class CompareView extends VBox {
    private static final double CHANGES_HEIGHT = 236;
    private static final double SIDE_WIDTH = 400;
    private static final int SIDES_THAT_FIT = 3;

    CompareView(CompareViewModel model) {
        var sides = styled(new FlowPane(), "pools");
        model.entries()
                .subscribe(entries -> sides.getChildren()
                        .setAll(IntStream.range(0, entries.size())
                                .mapToObj(i -> side(model, entries.get(i), i))
                                .toList()));
        ObservableValue<Boolean> ready = model.names().map(names -> !names.isEmpty());
        StackPane changes = changes(model);
        changes.setMinHeight(CHANGES_HEIGHT - 80);
        changes.setPrefHeight(CHANGES_HEIGHT);
        var lower = styled(
                columns(
                        0,
                        List.of(1, 1),
                        List.of(growing(new ChartsView(model.charts)), styled(differences(model), "side-panel"))),
                "footer");
        lower.getChildren().forEach(child -> GridPane.setVgrow(child, Priority.ALWAYS));
        lower.setMinHeight(190);
        lower.setPrefHeight(190);
        TextField search = searchField("Find a submission", model.wanted);
        search.setOnAction(_ -> model.offered().getValue().stream().findFirst().ifPresent(model::add));
        getChildren()
                .addAll(
                        bar(
                                withId("compare-search", styled(search, "first-focus")),
                                adder(model),
                                shownWhen(model.wanted.isNotEmpty(), matches(model)),
                                spacer(),
                                withId(
                                        "measure-more",
                                        shownWhen(
                                                model.tooFew(), button("Measure more", Icon.TEST, model::measureMore))),
                                enabledWhen(
                                        ready,
                                        withId("save-report", button("Save as HTML", Icon.EXPORT, model::saveReport)))),
                        sides,
                        banner(Tone.WARNING, model.warnings()),
                        growing(shownWhen(ready, new VBox(changes, growing(lower)))),
                        growing(
                                shownWhen(
                                        ready.map(yes -> !yes),
                                        Placeholder.of(
                                                model.live(),
                                                Placeholder.message(
                                                        Icon.COMPARE,
                                                        "Compare submissions or rounds",
                                                        label(
                                                                "Add two or more. The first is the baseline, and adding one twice compares its rounds."))))));
    }

    private static Node adder(CompareViewModel model) {
        var menu = withId("compare-add", rigid(new MenuButton("Add", Icon.ADD.create())));
        model.offered()
                .subscribe(ids -> menu.getItems()
                        .setAll(ids.stream()
                                .map(id -> menuItem(id.toString(), () -> model.add(id)))
                                .toList()));
        return enabledWhen(model.offered().map(ids -> !ids.isEmpty()), menu);
    }

    /** The first is the one that Enter adds. */
    private static Node matches(CompareViewModel model) {
        var row = withId("compare-matches", new HBox(4));
        row.setAlignment(Pos.CENTER_LEFT);
        model.offered()
                .subscribe(ids -> row.getChildren()
                        .setAll(
                                ids.isEmpty()
                                        ? List.of(label("No submission matches.", "muted"))
                                        : ids.stream()
                                                .limit(3)
                                                .map(id -> button(
                                                        id.toString(), Icon.ADD, () -> model.add(id), Styles.FLAT))
                                                .toList()));
        return row;
    }

    private static Node side(CompareViewModel model, CompareViewModel.Entry entry, int position) {
        var menu = new MenuButton((position == 0 ? "Baseline: " : "")
                + entry.choice().id()
                + (entry.choice().round() == null
                        ? ""
                        : ", round " + entry.choice().round()));
        menu.setMnemonicParsing(false);
        entry.rounds()
                .forEach(round -> menu.getItems()
                        .add(menuItem(round.describe(), () -> model.showRound(position, round.number()))));
        menu.getItems().add(new SeparatorMenuItem());
        if (position > 0) {
            menu.getItems().add(menuItem("Make it the baseline", () -> model.makeBaseline(position)));
        }
        menu.getItems().add(menuItem("Remove", () -> model.remove(position)));
        return menu;
    }

    /** A row for each measure, and a column for each side. It is made anew when the sides change. */
    private static StackPane changes(CompareViewModel model) {
        var pane = new StackPane();

        model.changesByMeasure().subscribe(rows -> {
            List<String> names = model.names().getValue();
            var columns = new ArrayList<TableColumn<List<Change>, ?>>(List.of(
                    Tables.fixed("Measure", 160, row -> row.getFirst().measure().title())));
            for (int i = 0; i < names.size(); i++) {
                int side = i - 1;
                columns.add(
                        i == 0
                                ? Tables.numeric(Tables.fixed(
                                        names.get(i), 190, row -> row.getFirst().describeBaseline()))
                                : Tables.badges(
                                        names.get(i),
                                        SIDE_WIDTH,
                                        row -> new SimpleObjectProperty<>(
                                                side < row.size() ? badge(row.get(side)) : null)));
            }
            TableView<List<Change>> table = Tables.table(FXCollections.observableArrayList(rows), columns);
            if (names.size() > SIDES_THAT_FIT) {
                table.setColumnResizePolicy(TableView.UNCONSTRAINED_RESIZE_POLICY);
            }
            pane.getChildren()
                    .setAll(withId(
                            "changes",
                            named("Changes from the baseline, with 95% intervals", styled(table, "by-model"))));
        });
        return pane;
    }

    private static Badge badge(Change change) {
        return switch (change.verdict()) {
            case BETTER -> new Badge(Icon.DONE, change.describeSide(), Tone.SUCCESS);
            case WORSE -> new Badge(Icon.FAILED, change.describeSide(), Tone.DANGER);
            case TOO_FEW, NOT_COMPARABLE -> new Badge(Icon.WARNING, change.describeSide(), Tone.WARNING);
            case UNCLEAR, NO_INTERVAL, MISSING -> new Badge(Icon.QUEUED, change.describeSide(), Tone.NEUTRAL);
        };
    }

    /** Made anew for each set of sides, since they are its columns. */
    private static StackPane differences(CompareViewModel model) {
        var pane = new StackPane();
        Runnable fill = () -> {
            List<String> titles = Stream.concat(Stream.of("Differs in"), model.names().getValue().stream())
                    .toList();
            TableView<Comparison.Difference> table = Tables.table(
                    FXCollections.observableArrayList(model.differences().getValue()),
                    Tables.cells(titles, Collections.nCopies(titles.size(), 180), Comparison.Difference::cells));
            table.setPlaceholder(label("The configurations are the same.", "muted"));
            table.setAccessibleText("Configuration differences");
            pane.getChildren().setAll(styled(withId("differences", table), "dense", "by-model"));
        };
        model.names().subscribe(_ -> fill.run());
        model.differences().subscribe((_, _) -> fill.run());
        return pane;
    }
}
