package dev.paddock.views.overview;

import static dev.paddock.views.widgets.Widgets.bar;
import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.copyable;
import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.named;
import static dev.paddock.views.widgets.Widgets.rigid;
import static dev.paddock.views.widgets.Widgets.scrolling;
import static dev.paddock.views.widgets.Widgets.show;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;
import static dev.paddock.views.widgets.Widgets.wrapped;

import dev.paddock.model.overview.Attention;
import dev.paddock.model.overview.Overview;
import dev.paddock.model.text.Units;
import dev.paddock.styles.Icon;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.Badge;
import dev.paddock.views.widgets.Placeholder;
import dev.paddock.views.widgets.Tables;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.TableView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** What needs attention on the left, and what is under way beside it. */
public final class OverviewView extends HBox {
    private static final double SIDE_WIDTH = 500;

    /** More would be slow to draw, and nobody works through that many one by one. */
    private static final int MOST_CARDS = 60;

    /** @param fleet what serves, which takes the cards' place on a good day */
    public OverviewView(OverviewViewModel model, Node fleet) {
        ObservableValue<Boolean> calm = model.attention().map(List::isEmpty);
        ObservableValue<Boolean> serves = model.overview().map(now -> now.serving() + now.watched() > 0);
        Label fine = label("", "chip");
        show(new Badge(Icon.DONE, "Nothing needs you", Tone.SUCCESS), fine);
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
                heading(model.attention()
                        .map(items -> "Needs attention" + (items.isEmpty() ? "" : "  " + items.size()))),
                growing(new StackPane(
                        shownWhen(calm.map(is -> !is), scrolling(cards(model))), shownWhen(calm, allWell))));
        left.setPrefWidth(0);
        left.setMinWidth(0);
        VBox side = styled(
                new VBox(
                        heading(new SimpleStringProperty("Running")),
                        growing(pipelines(model)),
                        heading(new SimpleStringProperty("GPUs in use")),
                        gpus(model),
                        heading(new SimpleStringProperty("Rating changes in the last day")),
                        growing(ratings(model))),
                "side-panel");
        side.setMinWidth(SIDE_WIDTH);
        side.prefWidthProperty().bind(widthProperty().multiply(0.38));
        getChildren().addAll(growing(left), side);
        setMinHeight(0);
    }

    private static Node heading(ObservableValue<String> title) {
        return bar(label(title, "heading"));
    }

    /** A card stays for as long as its words do, so that news of another takes no focus or click from it. */
    private static Node cards(OverviewViewModel model) {
        VBox cards = withId("attention", styled(new VBox(), "cards"));
        var drawn = new HashMap<List<?>, Node>();
        model.attention().subscribe(items -> {
            List<Node> next = items.stream()
                    .limit(MOST_CARDS)
                    .map(item -> drawn.computeIfAbsent(
                            List.of(
                                    item.subject(),
                                    item.target(),
                                    item.kind(),
                                    item.problem(),
                                    item.remedy(),
                                    Optional.ofNullable(item.alert())),
                            _ -> card(model, item)))
                    .distinct()
                    .toList();
            drawn.values().retainAll(next);
            cards.getChildren().retainAll(next);
            for (int i = 0; i < next.size(); i++) {
                if (cards.getChildren().indexOf(next.get(i)) != i) {
                    cards.getChildren().remove(next.get(i));
                    cards.getChildren().add(i, next.get(i));
                }
            }
        });
        return cards;
    }

    private static Node card(OverviewViewModel model, Attention item) {
        Label kind = rigid(label("", "chip"));
        show(OverviewViewModel.badge(item), kind);
        var subject = styled(new Hyperlink(item.subject()), "subject");
        subject.setMnemonicParsing(false);
        subject.setOnAction(_ -> model.open(item));
        var words = new VBox(
                3,
                styled(
                        new HBox(
                                kind,
                                subject,
                                label(item.subject().equals(item.target()) ? "" : "on " + item.target(), "muted")),
                        "card-title"),
                copyable(wrapped(label(item.problem().cause()))),
                wrapped(label(item.problem().nextStep(), "muted")));
        Optional.ofNullable(item.alert())
                .ifPresent(alert -> words.getChildren()
                        .add(styled(
                                new HBox(
                                        alert.acknowledgement() == null
                                                ? link("Acknowledge…", () -> model.alerts.acknowledge(alert))
                                                : label("Acknowledged by " + alert.acknowledgement(), "muted"),
                                        rigid(link("Silence…", () -> model.alerts.silence(alert))),
                                        rigid(link("Evidence", () -> model.alerts.open(alert)))),
                                "card-links")));
        return styled(
                new HBox(
                        growing(words),
                        styled(
                                named(
                                        item.remedy().title() + ": " + item.subject(),
                                        button(item.remedy().title(), null, () -> model.remedy(item))),
                                "remedy")),
                "stage",
                "attention");
    }

    private static Hyperlink link(String text, Runnable action) {
        var link = new Hyperlink(text);
        link.setOnAction(_ -> action.run());
        return link;
    }

    private static Node pipelines(OverviewViewModel model) {
        TableView<Overview.Pipeline> table = Tables.following(
                model.overview().map(Overview::pipelines),
                row -> row.state().id(),
                label("No pipeline is running.", "muted"),
                List.of(
                        Tables.fixed("Submission", 185, row -> row.state().id().toString()),
                        Tables.fixed("Stage", 190, row -> row.state().activity().orElse(Units.MISSING)),
                        Tables.numeric(Tables.fixed("Finishes", 125, model::finish))));
        Tables.onOpen(
                table,
                () -> table.getSelectionModel()
                        .getSelectedItems()
                        .forEach(row -> model.open(row.state().id())));
        return withId("pipelines", named("Running pipelines", table));
    }

    private static Node gpus(OverviewViewModel model) {
        VBox rows = withId("gpus-in-use", styled(new VBox(), "cards"));
        model.overview()
                .map(Overview::gpus)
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
                model.overview().map(Overview::ratings),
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
