package dev.paddock.views.monitoring;

import static dev.paddock.views.widgets.Keys.keyed;
import static dev.paddock.views.widgets.Widgets.banner;
import static dev.paddock.views.widgets.Widgets.bar;
import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.enabledWhen;
import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.menuItem;
import static dev.paddock.views.widgets.Widgets.named;
import static dev.paddock.views.widgets.Widgets.readOnlyText;
import static dev.paddock.views.widgets.Widgets.rigid;
import static dev.paddock.views.widgets.Widgets.segments;
import static dev.paddock.views.widgets.Widgets.show;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;
import static java.util.Objects.requireNonNull;

import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.monitoring.alerts.AlertScope;
import dev.paddock.model.monitoring.serving.DeploymentSummary;
import dev.paddock.styles.Tone;
import dev.paddock.views.widgets.Fillable;
import dev.paddock.views.widgets.Tabs;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TabPane;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** One deployment's name and actions, above its tabs. */
final class DeploymentView extends VBox {
    DeploymentView(DeploymentViewModel model, AlertsViewModel alerts, WatchActions watches) {
        ObservableValue<@Nullable DeploymentSummary> summary = model.summary();
        TabPane pages = Tabs.of(model.page, page -> switch (page) {
            case METRICS -> new MetricsView(model);
            case REPLICAS -> ReplicasView.create(model, alerts.responses.deployments());
            case LOGS ->
                new Fillable(
                        summary.map(one -> "The log of " + one.key().name()),
                        new DeploymentLogView(model, alerts.responses.navigation()));
            case ALERTS ->
                AlertsView.table(
                        "deployment-alerts",
                        alerts,
                        summary.flatMap(one -> alerts.alerts()
                                        .map(all -> all.stream()
                                                .filter(alert -> alert.scope().equals(AlertScope.of(one.key())))
                                                .toList()))
                                .orElse(List.of()));
            case CONFIGURATION ->
                named(
                        "Configuration",
                        styled(
                                readOnlyText(summary.map(DeploymentSummary::configuration)
                                        .orElse("")),
                                "flush"));
        });
        Label health = rigid(label("", "chip"));
        summary.subscribe(one -> {
            health.setVisible(one != null);
            Optional.ofNullable(one).ifPresent(shown -> show(ServingBadges.of(shown.health()), health));
        });
        ObservableValue<String> remark =
                summary.map(one -> one.remark().orElse("")).orElse("");
        getChildren()
                .addAll(
                        bar(
                                withId(
                                                "deployment-name",
                                                rigid(label(
                                                        summary.map(one -> one.key()
                                                                        .name())
                                                                .orElse(""),
                                                        "heading"))),
                                        health,
                                label(
                                                summary.map(one -> (one.key().owned() ? "on " : "watched on ")
                                                                + one.key().target())
                                                        .orElse(""),
                                                "muted"),
                                        spacer(),
                                shownWhen(
                                                model.zoomed(),
                                                withId(
                                                        "zoom-out",
                                                        rigid(keyed(
                                                                KeyCode.Z, button("Zoom out", null, model::zoomOut))))),
                                        withId("period", segments(Period.OF_CHARTS, Object::toString, model.period)),
                                actions(model, alerts.responses, watches),
                                        withId("expand", Fillable.toggle(KeyCode.F, "this deployment"))),
                        withId("deployment-remark", banner(Tone.WARNING, remark)),
                        growing(pages));
        setMinHeight(0);
    }

    private static Node actions(DeploymentViewModel model, AlertResponses alerts, WatchActions watches) {
        var menu = keyed(KeyCode.O, rigid(new MenuButton("Actions")));
        // Made as it opens, so that a scrape does not change it under the pointer.
        menu.setOnShowing(
                _ -> menu.getItems().setAll(items(requireNonNull(model.summary().getValue()), model, alerts, watches)));
        return withId(
                "deployment-actions",
                enabledWhen(
                        model.summary()
                                .flatMap(_ -> model.drawn().map(_ -> true))
                                .orElse(false),
                        menu));
    }

    private static List<MenuItem> items(
            DeploymentSummary one, DeploymentViewModel model, AlertResponses alerts, WatchActions watches) {
        DeploymentKey key = one.key();
        var items = new ArrayList<MenuItem>();
        one.submissions()
                .forEach(id -> items.add(menuItem(
                        one.submissions().size() == 1 ? "Open the submission" : "Open " + id,
                        () -> alerts.navigation().open(id))));
        if (!one.gone()) {
            if (one.restartable()) {
                items.add(menuItem("Scale…", () -> alerts.deployments().scale(key)));
            }
            items.add(menuItem("Load test…", () -> alerts.navigation().loadTest(one)));
            items.add(menuItem("Silence its alerts…", () -> alerts.silence(AlertScope.of(key), null)));
            items.add(menuItem("Alert rules…", () -> alerts.editRules(AlertScope.of(key))));
            Optional.ofNullable(one.watch()).ifPresent(watch -> {
                items.add(menuItem(
                        watch.probe() ? "Switch its probe off" : "Switch its probe on",
                        () -> watches.setProbe(key, !watch.probe())));
                if (watch.url() != null) {
                    items.add(menuItem("Stop watching…", () -> watches.remove(key)));
                }
            });
        }
        items.add(menuItem("Export this range as CSV…", model::exportCsv));
        return items;
    }
}
