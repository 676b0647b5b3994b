package dev.paddock.views.monitoring;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.monitoring.alerts.Alert;
import dev.paddock.model.monitoring.alerts.Silence;
import dev.paddock.model.text.Units;
import dev.paddock.services.monitoring.Fleet;
import dev.paddock.services.monitoring.alerts.Alerts;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.ViewContext;
import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** The open alerts, the latest resolved ones, and the silences. */
public final class AlertsViewModel {
    private static final int RESOLVED_SHOWN = 500;

    record Listed(List<Alert> alerts, List<Silence> silences) {}

    final AlertResponses responses;
    final Live<Listed> live;
    private final ViewContext context;
    private final ObjectProperty<Listed> listed = new SimpleObjectProperty<>(new Listed(List.of(), List.of()));

    public AlertsViewModel(AlertResponses responses, ObservableValue<Boolean> showing) {
        this.responses = responses;
        context = responses.context();
        live = new Live<>(context.tasks(), listed::set);
        live.show(() -> new Listed(
                responses.alerts().list(RESOLVED_SHOWN), responses.alerts().silences()));
        // A silence ends with no change to tell of it.
        live.followWhile(showing, context.changes(), Alerts.TOPIC, Fleet.TOPIC);
    }

    ObservableValue<List<Alert>> alerts() {
        return context.scoped(listed.map(Listed::alerts), alert -> alert.scope().target());
    }

    ObservableValue<List<Silence>> silences() {
        return context.scoped(
                listed.map(Listed::silences), silence -> silence.scope().target());
    }

    String describe(Silence silence) {
        return silence.describe(context.zone());
    }

    String since(Alert alert) {
        return Units.timestamp(alert.since(), context.zone());
    }

    ObservableValue<String> lasted(Alert alert) {
        return context.now().map(now -> Units.age(alert.since(), requireNonNullElse(alert.resolvedAt(), now)));
    }
}
