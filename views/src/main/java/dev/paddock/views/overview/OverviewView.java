package dev.paddock.views.overview;

import static dev.paddock.views.widgets.Keys.keyed;
import static dev.paddock.views.widgets.Widgets.bar;
import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.count;
import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.named;
import static dev.paddock.views.widgets.Widgets.rigid;
import static dev.paddock.views.widgets.Widgets.show;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.toggle;
import static dev.paddock.views.widgets.Widgets.withId;

import dev.paddock.model.overview.Overview;
import dev.paddock.model.text.Units;
import dev.paddock.styles.Icon;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.Badge;
import dev.paddock.views.widgets.Placeholder;
import dev.paddock.views.widgets.Tables;
import java.util.List;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.TableView;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** What needs attention on the left, and what is under way beside it. */
public final class OverviewView extends HBox {
    private static final double SIDE_WIDTH = 460;

    /**
     * @param fleet what serves, which takes the cards' place on a good day
     * @param unhealthy how many of those are; an alert comes only once that has lasted
     */
    public OverviewView(OverviewViewModel model, Node fleet, ObservableValue<Integer> unhealthy, Runnable handOver) {
        ObservableValue<Boolean> calm = model.cards().map(List::isEmpty);
        ObservableValue<Boolean> serves = model.overview().map(now -> now.serving() + now.watched() > 0);
        Label fine = label("", "chip");
        unhealthy.subscribe(count -> show(
                count == 0
                        ? new Badge(Icon.DONE, "Nothing needs you", Tone.SUCCESS)
                        : new Badge(
                                Icon.WARNING,
                                "No alert to answer, but " + Units.count(count, "unhealthy deployment"),
                                Tone.WARNING),
                fine));
        Node allWell = Placeholder.of(
                model.live,
                new StackPane(
                        shownWhen(serves, new VBox(styled(new HBox(fine), "cards"), growing(fleet))),
                        shownWhen(
                                serves.map(is -> !is),
                                Placeholder.message(
                                        Icon.DONE,
                                        "Nothing needs you",
                                        label(
                                                "Alerts, failures, and stuck and blocked runs appear here, the worst first.")))));
        var left = new VBox(
                tools(model, handOver),
                growing(new StackPane(
                        shownWhen(calm.map(is -> !is), new AttentionCards(model)), shownWhen(calm, allWell))));
        left.setPrefWidth(0);
        left.setMinWidth(0);
        VBox side = styled(
                new VBox(
                        heading("Running"),
                        growing(pipelines(model)),
                        heading("GPUs in use"),
                        gpus(model),
                        heading("Rating changes in the last day"),
                        growing(ratings(model))),
                "side-panel");
        side.setMinWidth(SIDE_WIDTH);
        side.prefWidthProperty().bind(widthProperty().multiply(0.38));
        getChildren().addAll(growing(left), side);
        setMinHeight(0);
    }

    private static Node heading(String title) {
        return styled(bar(label(title, "heading")), "section-bar");
    }

    private static Node tools(OverviewViewModel model, Runnable handOver) {
        ToggleButton dismissed = withId(
                "show-dismissed",
                toggle("Dismissed", "Also show the cards that have been dismissed", model.showDismissed));
        dismissed.setGraphic(count(model.dismissedCount()));
        dismissed.setContentDisplay(ContentDisplay.RIGHT);
        var elsewhere = withId("elsewhere", new Hyperlink());
        elsewhere.textProperty().bind(model.elsewhere());
        elsewhere.setOnAction(_ -> model.showAllTargets());
        return bar(
                label("Needs attention", "heading"),
                shownWhen(
                        model.cards().map(cards -> !cards.isEmpty()),
                        count(model.cards().map(List::size))),
                shownWhen(elsewhere.textProperty().isNotEmpty(), elsewhere),
                spacer(),
                shownWhen(model.dismissedCount().map(count -> count > 0), dismissed),
                withId("hand-over", keyed(KeyCode.H, button("Hand over…", null, handOver))));
    }

    private static Node pipelines(OverviewViewModel model) {
        TableView<Overview.Pipeline> table = Tables.following(
                model.pipelines(),
                row -> row.state().id(),
                label("No pipeline is running.", "muted"),
                List.of(
                        Tables.fixed("Submission", 185, row -> row.state().id().toString()),
                        Tables.fixed("Stage", 190, row -> row.state().activity().orElse(Units.MISSING)),
                        Tables.numeric(Tables.fixed("Finishes", 125, Overview.Pipeline::describeFinish))));
        Tables.onOpen(
                table,
                () -> table.getSelectionModel()
                        .getSelectedItems()
                        .forEach(row -> model.open(row.state().id())));
        return withId("pipelines", named("Running pipelines", table));
    }

    private static Node gpus(OverviewViewModel model) {
        VBox rows = withId("gpus-in-use", styled(new VBox(), "cards"));
        model.gpus()
                .subscribe(uses -> rows.getChildren()
                        .setAll(
                                uses.isEmpty()
                                        ? List.of(label("None: there is no cluster target yet.", "muted"))
                                        : uses.stream()
                                                .map(OverviewView::gpuRow)
                                                .toList()));
        return rows;
    }

    private static Node gpuRow(Overview.GpuUse use) {
        String figure = use.cap() == null
                ? Units.count(use.held(), "GPU") + ", no cap"
                : use.held() + " of " + Units.count(use.cap(), "GPU");
        var share =
                named(figure, new ProgressBar(use.cap() == null ? 0 : (double) use.held() / Math.max(1, use.cap())));
        share.setVisible(use.cap() != null);
        return styled(new HBox(label(use.target()), spacer(), share, rigid(label(figure))), "card-title");
    }

    private static Node ratings(OverviewViewModel model) {
        TableView<Overview.RatingChange> table = Tables.following(
                model.ratings(),
                Overview.RatingChange::id,
                label("No serving model's rating has moved.", "muted"),
                List.of(
                        Tables.fixed("Submission", 300, row -> row.id().toString()),
                        Tables.numeric(Tables.fixed("Elo", 90, row -> String.valueOf(Math.round(row.elo())))),
                        Tables.numeric(Tables.badges(
                                "Change",
                                110,
                                row -> new SimpleObjectProperty<>(new Badge(
                                        row.change() > 0 ? Icon.UP : Icon.DOWN,
                                        (row.change() > 0 ? "+" : "−") + Math.round(Math.abs(row.change())),
                                        row.change() > 0 ? Tone.SUCCESS : Tone.DANGER))))));
        Tables.onOpen(table, () -> table.getSelectionModel().getSelectedItems().forEach(row -> model.open(row.id())));
        return withId("rating-changes", named("Rating changes", table));
    }
}
