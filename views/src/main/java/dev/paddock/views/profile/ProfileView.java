package dev.paddock.views.profile;

import static dev.paddock.views.widgets.Tables.numeric;
import static dev.paddock.views.widgets.Widgets.bar;
import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.withId;

import dev.paddock.model.latency.ProfilePoint;
import dev.paddock.model.text.Units;
import dev.paddock.styles.Icon;
import dev.paddock.views.widgets.Placeholder;
import dev.paddock.views.widgets.Tables;
import java.util.List;
import javafx.scene.control.TableView;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** A row for each batch size. */
public final class ProfileView extends StackPane {
    public ProfileView(ProfileViewModel model) {
        TableView<ProfilePoint> table = withId(
                "profile",
                Tables.following(
                        model.points(),
                        ProfilePoint::batchSize,
                        label(""),
                        List.of(
                                Tables.fixed("Batch size", 100, point -> String.valueOf(point.batchSize())),
                                numeric(Tables.fixed(
                                        "Throughput (requests/s)", 180, point -> Units.fraction(point.throughput()))),
                                numeric(Tables.fixed("Mean", 120, point -> Units.seconds(point.mean()))),
                                numeric(Tables.fixed("p50", 120, point -> Units.seconds(point.p50()))),
                                numeric(Tables.fixed("p90", 120, point -> Units.seconds(point.p90()))))));
        table.setAccessibleText("Profile");
        table.setMaxWidth(760);
        getChildren()
                .addAll(
                        shownWhen(
                                model.points().map(points -> !points.isEmpty()),
                                new VBox(bar(label(model.summary())), growing(table))),
                        shownWhen(
                                model.points().map(List::isEmpty),
                                Placeholder.message(
                                        Icon.CHART,
                                        "No profile",
                                        label("A profile appears here for an imported page that has latencies."))));
    }
}
