package dev.paddock.views.monitoring;

import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.services.Services;
import dev.paddock.services.monitoring.Costs;
import dev.paddock.views.context.Once;
import dev.paddock.views.context.ViewContext;
import dev.paddock.views.form.Dialogs;
import dev.paddock.views.submission.ActionsViewModel;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import org.jspecify.annotations.Nullable;

/** Joins this package's views with their view models, and those with their services. Each is made when it is first needed. */
public final class MonitoringViews {
    public final AlertResponses responses;
    public final WatchActions watches;
    private final ViewContext context;
    private final Costs costs;
    private final Supplier<FleetViewModel> fleet;
    private final Supplier<DeploymentViewModel> deployment;
    private final Supplier<AlertsViewModel> alerts;

    /**
     * @param serving whether any tab of the Serving screen is showing
     * @param listed whether the list of deployments is, there or on the overview
     */
    public MonitoringViews(
            ViewContext context,
            Services services,
            Dialogs dialogs,
            ServingNavigation navigation,
            ObservableValue<Boolean> serving,
            ObservableValue<Boolean> listed) {
        this.context = context;
        costs = services.costs();
        responses = new AlertResponses(
                context,
                services.alerts(),
                dialogs,
                new DeploymentActions(
                        context,
                        services.fleet(),
                        services.restarts(),
                        subject -> new ActionsViewModel(
                                context, services.pages(), services.actions(), dialogs, subject, _ -> {})),
                navigation);
        watches = new WatchActions(
                context, services.watches(), services.targets(), services.fleet(), dialogs, navigation);
        fleet = new Once<>(() -> new FleetViewModel(context, services.fleet(), listed));
        deployment = new Once<>(
                () -> new DeploymentViewModel(context, services.metrics(), services.rounds(), fleet.get(), serving));
        alerts = new Once<>(() -> new AlertsViewModel(responses, serving));
    }

    public void reveal(DeploymentKey key, ServingNavigation.DeploymentPage page, @Nullable Instant moment) {
        fleet.get().reveal(key);
        deployment.get().open(page, moment);
    }

    public void show(ServingNavigation.DeploymentPage page) {
        deployment.get().page.set(page);
    }

    public Node deployments() {
        return new ServingView(
                fleet.get(), deployment.get(), watches, new DeploymentView(deployment.get(), alerts.get(), watches));
    }

    public Node brief() {
        return new FleetTable(fleet.get())
                .brief(key ->
                        responses.navigation().openDeployment(key, ServingNavigation.DeploymentPage.METRICS, null));
    }

    public ObservableValue<Integer> unhealthy() {
        return fleet.get().count(FleetViewModel.Group.UNHEALTHY);
    }

    public Node alerts(ObservableValue<List<String>> targets) {
        return new AlertsView(alerts.get(), targets);
    }

    public Node cost(ObservableValue<Boolean> showing) {
        return new CostView(new CostViewModel(context, costs, responses.dialogs(), showing));
    }
}
