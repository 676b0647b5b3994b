package dev.paddock.views.monitoring;

import static dev.paddock.views.widgets.Widgets.bar;
import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.menuItem;
import static dev.paddock.views.widgets.Widgets.rigid;
import static dev.paddock.views.widgets.Widgets.searchField;
import static dev.paddock.views.widgets.Widgets.segments;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.withId;

import atlantafx.base.theme.Styles;
import dev.paddock.model.monitoring.serving.DeploymentSummary;
import dev.paddock.styles.Icon;
import dev.paddock.views.widgets.Placeholder;
import dev.paddock.views.widgets.Tables;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.MenuButton;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** The deployments above, and the chosen one below. */
final class ServingView extends VBox {
    private static final double TABLE_SHARE = 0.27;

    ServingView(FleetViewModel fleet, DeploymentViewModel deployment, WatchActions watches, Node detail) {
        Node none = Placeholder.message(
                Icon.SERVING,
                "Nothing serves yet",
                label(
                        "Deployed models appear here by themselves, and so do the servers in a cluster's namespace, within 15 s."),
                bar(
                        button("Watch a namespace…", Icon.WATCH, watches::watchNamespace, Styles.ACCENT),
                        button("Watch a URL…", null, watches::watchUrl)));
        TableView<DeploymentSummary> table = FleetTable.whole(fleet, label("No deployment matches.", "muted"));
        Tables.onOpen(table, () -> deployment.expanded.set(true));
        var split = new SplitPane(table, detail);
        split.setOrientation(Orientation.VERTICAL);
        deployment.expanded.subscribe(expanded -> {
            split.getItems().remove(table);
            if (!expanded) {
                split.getItems().addFirst(table);
            }
            split.setDividerPositions(TABLE_SHARE);
        });
        addEventHandler(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.ESCAPE && deployment.expanded.get()) {
                deployment.expanded.set(false);
                split.applyCss();
                table.requestFocus();
            }
        });
        ObservableValue<Boolean> empty = fleet.all().map(List::isEmpty);
        // Kept in the layout while hidden, or its divider would lose its place.
        split.visibleProperty().bind(empty.map(is -> !is));
        getChildren()
                .addAll(
                        shownWhen(
                                deployment.expanded.not(),
                                bar(
                                        withId(
                                                "deployment-filter",
                                                searchField("Filter by name, target or health", fleet.filter)),
                                        segments(List.of(FleetViewModel.Group.values()), fleet::titleOf, fleet.group),
                                        spacer(),
                                        withId(
                                                "watch",
                                                rigid(new MenuButton(
                                                        "Watch",
                                                        Icon.WATCH.create(),
                                                        menuItem("A namespace…", watches::watchNamespace),
                                                        menuItem("A URL…", watches::watchUrl)))))),
                        growing(new StackPane(split, shownWhen(empty, Placeholder.of(fleet.live, none)))));
        setMinHeight(0);
    }
}
