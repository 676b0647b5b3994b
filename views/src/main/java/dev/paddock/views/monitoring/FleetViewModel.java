package dev.paddock.views.monitoring;

import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.monitoring.ServingHealth;
import dev.paddock.model.monitoring.serving.DeploymentSummary;
import dev.paddock.model.subject.Topic;
import dev.paddock.model.text.Units;
import dev.paddock.services.monitoring.Costs;
import dev.paddock.services.monitoring.Fleet;
import dev.paddock.services.monitoring.alerts.Alerts;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.ViewContext;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** Everything that serves, the worst first, and which of it is chosen. */
public final class FleetViewModel {
    enum Group {
        ALL("All"),
        UNHEALTHY("Unhealthy"),
        IDLE("Idle"),
        WATCHED("Watched");

        final String title;

        Group(String title) {
            this.title = title;
        }

        boolean has(DeploymentSummary one) {
            return switch (this) {
                case ALL -> true;
                case UNHEALTHY -> one.health().unhealthy();
                case IDLE -> one.health() == ServingHealth.IDLE;
                case WATCHED -> !one.key().owned();
            };
        }
    }

    final StringProperty filter = new SimpleStringProperty("");
    final ObjectProperty<Group> group = new SimpleObjectProperty<>(Group.ALL);
    final ObjectProperty<@Nullable DeploymentKey> selected = new SimpleObjectProperty<>();
    final Live<List<DeploymentSummary>> live;
    private final ViewContext context;
    private final ObjectProperty<List<DeploymentSummary>> everywhere = new SimpleObjectProperty<>(List.of());
    private final ObservableValue<Map<DeploymentKey, DeploymentSummary>> byKey =
            everywhere.map(list -> list.stream().collect(Collectors.toMap(DeploymentSummary::key, one -> one)));
    private final ObservableValue<List<DeploymentSummary>> all;
    private final ObservableValue<List<DeploymentSummary>> rows;

    public FleetViewModel(ViewContext context, Fleet fleet, ObservableValue<Boolean> showing) {
        this.context = context;
        all = context.scoped(everywhere, one -> one.key().target());
        rows = Bindings.createObjectBinding(
                () -> all.getValue().stream()
                        .filter(one -> group.get().has(one) && matches(one))
                        .toList(),
                all,
                filter,
                group);
        all.subscribe(shown -> {
            DeploymentKey chosen = selected.get();
            if (chosen == null || !context.inScope(chosen.target())) {
                selected.set(shown.isEmpty() ? null : shown.getFirst().key());
            }
        });
        live = new Live<>(context.tasks(), everywhere::set);
        live.show(() -> fleet.list().stream()
                .sorted(Comparator.comparing(DeploymentSummary::health))
                .toList());
        live.followWhile(showing, context.changes(), Fleet.TOPIC, Alerts.TOPIC, Costs.TOPIC, Topic.TARGETS);
        live.ageWhile(showing, context, Fleet.QUIET);
    }

    public void reveal(DeploymentKey key) {
        if (!context.inScope(key.target())) {
            context.scope().set("");
        }
        filter.set("");
        group.set(Group.ALL);
        selected.set(key);
    }

    /** Follows one deployment from read to read; null once it is gone. */
    ObservableValue<@Nullable DeploymentSummary> summary(DeploymentKey key) {
        return byKey.map(known -> known.get(key));
    }

    ObservableValue<List<DeploymentSummary>> all() {
        return all;
    }

    ObservableValue<List<DeploymentSummary>> rows() {
        return rows;
    }

    ObservableValue<Integer> count(Group which) {
        return all.map(every -> (int) every.stream().filter(which::has).count());
    }

    private boolean matches(DeploymentSummary one) {
        String text = (one.key().path() + " " + one.key().target() + " " + Units.word(one.health())
                        + (one.owner() == null
                                ? ""
                                : " " + one.submissions() + " "
                                        + one.owner().submission().spec().developerUid()))
                .toLowerCase(Locale.ROOT);
        return Stream.of(filter.get().toLowerCase(Locale.ROOT).split("\\s+")).allMatch(text::contains);
    }
}
