package dev.paddock.views.monitoring;

import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.named;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;

import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.monitoring.Metric;
import dev.paddock.model.monitoring.MetricPoint;
import dev.paddock.model.monitoring.cost.GpuPrices;
import dev.paddock.model.monitoring.serving.DeploymentSummary;
import dev.paddock.model.text.Units;
import dev.paddock.views.widgets.Tables;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import org.jspecify.annotations.Nullable;

/** The table of deployments, whole on the Serving screen and brief on the overview. Its rows are keys, so that a new reading only changes the cells' text. */
record FleetTable(FleetViewModel model) {
    TableView<DeploymentKey> whole(Node ifEmpty) {
        TableView<DeploymentKey> table = table(
                model.rows(),
                ifEmpty,
                List.of(
                        health(),
                        name(),
                        Tables.fixed("Target", 110, DeploymentKey::target),
                        Tables.fixed("Kind", 80, key -> key.owned() ? "owned" : "watched"),
                        figure("Ready", 65, DeploymentSummary::readiness),
                        figure("GPUs", 55, one -> Objects.toString(one.gpus(), Units.MISSING)),
                        requests(),
                        p95(),
                        errors(),
                        figure("Cost/h", 75, one -> GpuPrices.format(one.hourlyCost()))));
        Tables.linkSelection(table, model.rows(), key -> key, model.selected);
        return withId("deployments", named("Deployments", table));
    }

    TableView<DeploymentKey> brief(Consumer<DeploymentKey> open) {
        TableView<DeploymentKey> table =
                table(model.all(), label("Loading…", "muted"), List.of(health(), name(), requests(), p95(), errors()));
        Tables.onOpen(table, () -> table.getSelectionModel().getSelectedItems().forEach(open));
        return withId("fleet", named("What serves", table));
    }

    private static TableView<DeploymentKey> table(
            ObservableValue<List<DeploymentSummary>> rows, Node ifEmpty, List<TableColumn<DeploymentKey, ?>> columns) {
        return Tables.following(
                rows.map(list -> list.stream().map(DeploymentSummary::key).toList()), key -> key, ifEmpty, columns);
    }

    private TableColumn<DeploymentKey, ?> health() {
        return Tables.badges("Health", 115, key -> model.summary(key).map(one -> ServingBadges.of(one.health())));
    }

    private static TableColumn<DeploymentKey, ?> name() {
        return Tables.fixed("Deployment", 240, DeploymentKey::name);
    }

    private TableColumn<DeploymentKey, ?> requests() {
        return trend(
                "Requests/s",
                one -> Units.rate(one.current().perSecond(Metric.REQUESTS)),
                point -> point.perSecond(Metric.REQUESTS));
    }

    private TableColumn<DeploymentKey, ?> p95() {
        return trend("p95", DeploymentSummary::p95, point -> point.latencyAt(0.95));
    }

    private TableColumn<DeploymentKey, ?> errors() {
        return figure("Errors", 70, DeploymentSummary::errorShare);
    }

    private TableColumn<DeploymentKey, String> figure(
            String title, double width, Function<DeploymentSummary, String> text) {
        return Tables.numeric(
                Tables.text(title, width, key -> model.summary(key).map(text)));
    }

    private TableColumn<DeploymentKey, ?> trend(
            String title, Function<DeploymentSummary, String> now, Function<MetricPoint, @Nullable Double> figure) {
        TableColumn<DeploymentKey, String> column = figure(title, 155, now);
        var plain = column.getCellFactory();
        column.setCellFactory(_ -> {
            TableCell<DeploymentKey, String> cell = styled(plain.call(column), "trend");
            cell.setGraphic(new Sparkline(
                    cell.tableRowProperty().flatMap(TableRow::itemProperty).flatMap(model::summary), figure));
            return cell;
        });
        return column;
    }
}
