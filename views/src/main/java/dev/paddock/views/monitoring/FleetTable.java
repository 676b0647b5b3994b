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
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;

/** The table of deployments, whole on the Serving screen and brief on the overview. */
final class FleetTable {
    private FleetTable() {}

    static TableView<DeploymentSummary> whole(FleetViewModel model, Node ifEmpty) {
        TableView<DeploymentSummary> table = Tables.following(
                model.rows(),
                DeploymentSummary::key,
                ifEmpty,
                List.of(
                        health(),
                        name(),
                        Tables.fixed("Target", 110, one -> one.key().target()),
                        Tables.fixed("Kind", 80, one -> one.key().owned() ? "owned" : "watched"),
                        ready(),
                        Tables.numeric(Tables.fixed("GPUs", 55, one -> Objects.toString(one.gpus(), Units.MISSING))),
                        requests(),
                        p95(),
                        errors(),
                        Tables.numeric(Tables.fixed("Cost/h", 75, one -> GpuPrices.format(one.hourlyCost())))));
        Runnable follow = () -> table.getItems().stream()
                .filter(one -> one.key().equals(model.selected.get()))
                .findFirst()
                .ifPresentOrElse(table.getSelectionModel()::select, table.getSelectionModel()::clearSelection);
        // While rows are replaced the table selects none, which is no choice of the user's.
        table.getSelectionModel()
                .selectedItemProperty()
                .subscribe((_, one) ->
                        Optional.ofNullable(one).map(DeploymentSummary::key).ifPresent(model.selected::set));
        model.rows().subscribe(_ -> follow.run());
        model.selected.subscribe(_ -> follow.run());
        return withId("deployments", named("Deployments", table));
    }

    static TableView<DeploymentSummary> brief(FleetViewModel model, Consumer<DeploymentKey> open) {
        TableView<DeploymentSummary> table = Tables.following(
                model.all(),
                DeploymentSummary::key,
                label("Loading…", "muted"),
                List.of(health(), name(), requests(), p95(), errors()));
        Tables.onOpen(table, () -> table.getSelectionModel().getSelectedItems().forEach(one -> open.accept(one.key())));
        return withId("fleet", named("What serves", table));
    }

    private static TableColumn<DeploymentSummary, ?> health() {
        return Tables.badges("Health", 115, one -> new SimpleObjectProperty<>(ServingBadges.of(one.health())));
    }

    private static TableColumn<DeploymentSummary, ?> name() {
        return Tables.fixed("Deployment", 240, one -> one.key().name());
    }

    private static TableColumn<DeploymentSummary, ?> ready() {
        return Tables.numeric(Tables.fixed("Ready", 65, DeploymentSummary::readiness));
    }

    private static TableColumn<DeploymentSummary, ?> requests() {
        return trend(
                "Requests/s",
                one -> Units.rate(one.current().perSecond(Metric.REQUESTS)),
                point -> point.perSecond(Metric.REQUESTS));
    }

    private static TableColumn<DeploymentSummary, ?> p95() {
        return trend("p95", DeploymentSummary::p95, point -> point.latencyAt(0.95));
    }

    private static TableColumn<DeploymentSummary, ?> errors() {
        return Tables.numeric(Tables.fixed("Errors", 70, DeploymentSummary::errorShare));
    }

    private static TableColumn<DeploymentSummary, ?> trend(
            String title, Function<DeploymentSummary, String> now, Function<MetricPoint, @Nullable Double> figure) {
        return Tables.numeric(Tables.drawn(
                title, 155, one -> styled(new HBox(label(now.apply(one)), new Sparkline(one, figure)), "trend")));
    }
}
