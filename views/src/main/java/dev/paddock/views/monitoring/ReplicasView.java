package dev.paddock.views.monitoring;

import static dev.paddock.views.widgets.Widgets.bar;
import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.copyable;
import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.named;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;
import static dev.paddock.views.widgets.Widgets.wrapped;
import static java.util.Objects.requireNonNull;

import dev.paddock.model.monitoring.DeploymentStatus;
import dev.paddock.model.monitoring.serving.DeploymentSummary;
import dev.paddock.model.text.Units;
import dev.paddock.styles.Icon;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.Badge;
import dev.paddock.views.widgets.Tables;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A deployment's replicas, as they were at the last look. */
final class ReplicasView {
    private ReplicasView() {}

    static Node create(DeploymentViewModel model, DeploymentActions actions) {
        ObservableValue<@Nullable DeploymentSummary> summary = model.summary();
        TableView<DeploymentStatus.ReplicaStatus> table = Tables.following(
                summary.map(one -> one.fresh().map(DeploymentStatus::replicas).orElse(List.of()))
                        .orElse(List.of()),
                row -> row.replica().name(),
                label("No replica has been seen lately.", "muted"),
                List.of(
                        Tables.badges("State", 160, row -> new SimpleObjectProperty<>(badge(row))),
                        Tables.fixed("Replica", 290, row -> row.replica().name()),
                        Tables.fixed(
                                "Node",
                                110,
                                row -> Objects.toString(row.replica().node(), Units.MISSING)),
                        Tables.fixed(
                                "Since", 150, row -> model.time(row.replica().since())),
                        figure("Restarts", row -> row.replica().restarts()),
                        figure("Req/s", row -> Units.rate(row.requestsPerSecond())),
                        figure("Running", DeploymentStatus.ReplicaStatus::running),
                        figure("Waiting", DeploymentStatus.ReplicaStatus::waiting),
                        figure(
                                "KV cache",
                                row -> row.cachePermille() == null
                                        ? null
                                        : Units.percent(row.cachePermille() / 1000.0)),
                        figure("Probe", row -> row.probeMillis() == null ? null : row.probeMillis() + " ms")));
        ObservableValue<DeploymentStatus.@Nullable ReplicaStatus> chosen =
                table.getSelectionModel().selectedItemProperty();
        Node restart = button(
                "Restart this replica…",
                Icon.RETRY,
                () -> actions.restart(
                        requireNonNull(summary.getValue()).key(),
                        requireNonNull(chosen.getValue()).replica().name()));
        return new VBox(
                growing(withId("replica-table", named("Replicas", table))),
                shownWhen(
                        chosen.map(_ -> true).orElse(false),
                        styled(
                                bar(
                                        copyable(wrapped(label(chosen.map(DeploymentStatus.ReplicaStatus::failure)
                                                .orElse("")))),
                                        spacer(),
                                        shownWhen(
                                                summary.map(DeploymentSummary::restartable)
                                                        .orElse(false),
                                                restart)),
                                "footer")));
    }

    private static Badge badge(DeploymentStatus.ReplicaStatus row) {
        if (row.failure() != null) {
            return new Badge(Icon.WARNING, "not answering", Tone.DANGER);
        }
        if (row.stalledSeconds() > 0) {
            return new Badge(Icon.WAITING, "stalled for " + row.stalledSeconds() + " s", Tone.WARNING);
        }
        return row.replica().ready()
                ? new Badge(Icon.DONE, row.replica().state(), Tone.SUCCESS)
                : new Badge(Icon.WAITING, row.replica().state(), Tone.WARNING);
    }

    private static TableColumn<DeploymentStatus.ReplicaStatus, ?> figure(
            String title, Function<DeploymentStatus.ReplicaStatus, @Nullable Object> value) {
        return Tables.numeric(Tables.fixed(title, 78, row -> Objects.toString(value.apply(row), Units.MISSING)));
    }
}
