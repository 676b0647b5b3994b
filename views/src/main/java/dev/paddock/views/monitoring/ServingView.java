package dev.paddock.views.monitoring;

import static dev.paddock.views.widgets.Keys.keyed;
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
import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.styles.Icon;
import dev.paddock.views.widgets.Fillable;
import dev.paddock.views.widgets.Placeholder;
import dev.paddock.views.widgets.Splits;
import dev.paddock.views.widgets.Tables;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.MenuButton;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** The deployments above, and the chosen one below. */
final class ServingView extends VBox {
    private static final double DETAIL_HEIGHT = 410;

    ServingView(FleetViewModel fleet, DeploymentViewModel deployment, WatchActions watches, Node detail) {
        Node none = Placeholder.message(
                Icon.SERVING,
                "Nothing serves yet",
                label(
                        "Deployed models appear here by themselves, and so do the servers in a cluster's namespace, within 15 s."),
                bar(
                        button("Watch a namespace…", Icon.WATCH, watches::watchNamespace, Styles.ACCENT),
                        button("Watch a URL…", null, watches::watchUrl)));
        TableView<DeploymentKey> table = new FleetTable(fleet).whole(label("No deployment matches.", "muted"));
        var one = new Fillable("Serving", detail);
        Tables.onOpen(table, one::fill);
        Node tools = bar(
                withId("deployment-filter", searchField("Filter by name, target or health", fleet.filter)),
                segments(List.of(FleetViewModel.Group.values()), group -> group.title, fleet::count, fleet.group),
                spacer(),
                withId(
                        "watch",
                        keyed(
                                KeyCode.W,
                                rigid(new MenuButton(
                                        "Watch",
                                        null,
                                        menuItem("A namespace…", watches::watchNamespace),
                                        menuItem("A URL…", watches::watchUrl))))),
                Fillable.toggle(KeyCode.F, "the table"));
        SplitPane split = Splits.remembering(
                deployment.context.remembered(),
                "serving.split",
                DETAIL_HEIGHT,
                new Fillable("Serving", new VBox(tools, growing(table))),
                one);
        ObservableValue<Boolean> empty = fleet.all().map(List::isEmpty);
        // Kept in the layout while hidden, or its divider would lose its place.
        split.visibleProperty().bind(empty.map(is -> !is));
        getChildren().add(growing(new StackPane(split, shownWhen(empty, Placeholder.of(fleet.live, none)))));
        setMinHeight(0);
    }
}
