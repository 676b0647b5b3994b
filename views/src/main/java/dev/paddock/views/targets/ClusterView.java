package dev.paddock.views.targets;

import static dev.paddock.views.widgets.Widgets.bar;
import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.columns;
import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.iconButton;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;
import static dev.paddock.views.widgets.Widgets.wrapped;

import atlantafx.base.theme.Styles;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.targets.Inventory;
import dev.paddock.model.targets.TargetId;
import dev.paddock.model.targets.setup.ClusterReport;
import dev.paddock.model.text.Escapes;
import dev.paddock.model.text.Units;
import dev.paddock.styles.Icon;
import dev.paddock.styles.Tone;
import dev.paddock.views.widgets.Placeholder;
import java.util.List;
import java.util.function.Consumer;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.TableView;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The Cluster screen. */
final class ClusterView extends StackPane {
    /** @param open shows a submission on its own screen */
    ClusterView(ClusterViewModel model, TargetsViewModel targets, Consumer<SubmissionId> open, Runnable addCluster) {
        ObservableValue<@Nullable ClusterReport> report = model.report();
        var pools = styled(new FlowPane(), "pools");
        report.map(ClusterReport::pools)
                .orElse(List.of())
                .subscribe(all -> pools.getChildren()
                        .setAll(
                                all.isEmpty()
                                        ? List.of(label("No GPUs are visible on this cluster.", "muted"))
                                        : all.stream().map(ClusterView::tile).toList()));
        VBox caveats = styled(new VBox(wrapped(label(model.caveats()))), "problem");
        Tone.WARNING.applyTo(caveats);

        var tables = new ClusterTables(model, open);
        TableView<Inventory.Resource> orphans = tables.orphans();
        Button clean = withId(
                "clean-up",
                button(
                        "Clean up…",
                        Icon.DELETE,
                        () -> model.cleanUp(orphans.getSelectionModel().getSelectedItems()),
                        Styles.DANGER,
                        Styles.BUTTON_OUTLINED));
        clean.disableProperty().bind(model.cleaning().or(Bindings.isEmpty(orphans.getItems())));
        GridPane lower = columns(
                0,
                List.of(1, 1),
                List.of(
                        section("Who holds GPUs", tables.holders()),
                        styled(
                                section(
                                        "Orphans",
                                        orphans,
                                        shownWhen(model.cleaning(), label("Deleting…", "muted")),
                                        clean),
                                "side-panel")));
        lower.getChildren().forEach(child -> GridPane.setVgrow(child, Priority.ALWAYS));

        var content = new VBox(
                bar(
                        label(report.map(ClusterReport::target), "heading"),
                        withId("cap", label(report.map(ClusterReport::describeCap), "muted")),
                        spacer(),
                        label(model.age(), "muted"),
                        iconButton("Read again", Icon.RETRY, model.live()::refresh)),
                shownWhen(model.caveats().map(text -> !text.isEmpty()), caveats),
                pools,
                growing(section("Services", tables.services())),
                growing(lower));
        HBox clusters = bar();
        targets.names()
                .subscribe(names -> clusters.getChildren()
                        .setAll(names.stream()
                                .filter(name -> !TargetId.parse(name).isLocal())
                                .limit(5)
                                .map(name -> button("Show " + name, Icon.CLUSTER, () -> targets.choose(name)))
                                .toList()));
        Node local = Placeholder.message(
                Icon.CLUSTER,
                "This computer is not a cluster",
                label("For a cluster, this screen shows its GPUs, who holds them, and what was left behind."),
                clusters,
                withId("add-first-cluster", button("Add a cluster", Icon.ADD, addCluster, Styles.ACCENT)));
        getChildren()
                .addAll(
                        shownWhen(report.map(_ -> true), content),
                        shownWhen(
                                report.map(_ -> false).orElse(true),
                                Placeholder.of(
                                        model.live(),
                                        "Could not read the cluster",
                                        shownWhen(model.isCluster().map(is -> !is), local))));
    }

    private static VBox section(String title, Node table, Node... tools) {
        HBox heading = styled(bar(label(title, "section-title"), spacer()), "section-bar");
        heading.getChildren().addAll(tools);
        return new VBox(heading, growing(table));
    }

    private static Node tile(Inventory.Pool pool) {
        var bar = new ProgressBar(pool.used() == null ? 0 : (double) pool.used() / pool.total());
        bar.setMaxWidth(Double.MAX_VALUE);
        bar.setVisible(pool.used() != null);
        return styled(
                new VBox(
                        label(pool.type(), "stage-title"),
                        new HBox(
                                16,
                                label(Escapes.show(pool.used()) + " used · " + Escapes.show(pool.free()) + " free"),
                                spacer(),
                                label(
                                        Units.count(pool.total(), "GPU") + " on " + Units.count(pool.nodes(), "node"),
                                        "muted")),
                        bar),
                "stage",
                "pool");
    }
}
