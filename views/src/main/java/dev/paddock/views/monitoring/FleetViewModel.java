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
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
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

        private final String title;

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

    /** Time alone makes a reading stale. */
    private static final Duration INTERVAL = Duration.ofSeconds(30);

    final StringProperty filter = new SimpleStringProperty("");
    final ObjectProperty<Group> group = new SimpleObjectProperty<>(Group.ALL);
    final ObjectProperty<@Nullable DeploymentKey> selected = new SimpleObjectProperty<>();
    final Live<List<DeploymentSummary>> live;
    private final ObjectProperty<List<DeploymentSummary>> all = new SimpleObjectProperty<>(List.of());
    private final ObservableValue<List<DeploymentSummary>> rows;

    public FleetViewModel(ViewContext context, Fleet fleet, ObservableValue<Boolean> showing) {
        rows = Bindings.createObjectBinding(
                () -> all.get().stream()
                        .filter(one -> group.get().has(one) && matches(one))
                        .toList(),
                all,
                filter,
                group);
        live = new Live<>(context.tasks(), read -> {
            all.set(read);
            if (selected.get() == null && !read.isEmpty()) {
                selected.set(read.getFirst().key());
            }
        });
        live.show(() -> fleet.list().stream()
                .sorted(Comparator.comparing(DeploymentSummary::health))
                .toList());
        live.followWhile(showing, context.changes(), Fleet.TOPIC, Alerts.TOPIC, Costs.TOPIC, Topic.TARGETS);
        context.every(INTERVAL, () -> {
            if (showing.getValue()) {
                live.refresh();
            }
        });
    }

    public void reveal(DeploymentKey key) {
        filter.set("");
        group.set(Group.ALL);
        selected.set(key);
    }

    ObservableValue<List<DeploymentSummary>> all() {
        return all;
    }

    ObservableValue<List<DeploymentSummary>> rows() {
        return rows;
    }

    ObservableValue<String> titleOf(Group which) {
        return all.map(
                every -> which.title + "  " + every.stream().filter(which::has).count());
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
