package dev.paddock.views.load;

import static dev.paddock.views.widgets.Widgets.banner;
import static dev.paddock.views.widgets.Widgets.bar;
import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.checkedInput;
import static dev.paddock.views.widgets.Widgets.copyable;
import static dev.paddock.views.widgets.Widgets.enabledWhen;
import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.rigid;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;

import dev.paddock.model.fields.FormField;
import dev.paddock.model.load.Profile;
import dev.paddock.model.load.ProfilePoint;
import dev.paddock.styles.Icon;
import dev.paddock.styles.Tone;
import dev.paddock.views.chart.ChartsView;
import dev.paddock.views.widgets.Placeholder;
import dev.paddock.views.widgets.Tables;
import java.util.List;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The result on top, a row for each batch size under it, and the curve beside them. */
final class ProfileView extends VBox {
    private static final double TABLE_WIDTH = 520;

    ProfileView(ProfileViewModel model) {
        TableView<ProfilePoint> table = withId(
                "profile",
                Tables.following(
                        model.points(),
                        ProfilePoint::batchSize,
                        label(""),
                        Tables.cells(Profile.COLUMNS, List.of(100, 100, 90, 90, 90), ProfilePoint::cells)));
        table.getColumns().stream().skip(1).forEach(Tables::numeric);
        table.setAccessibleText("Profile");
        TextField rate =
                withId("profile-rate", rigid(checkedInput(model.rate, "requests/s", new SimpleStringProperty(""))));
        rate.setPrefColumnCount(5);
        rate.setAccessibleText("Requests a second");
        var left = new VBox(
                growing(table),
                styled(
                        bar(rigid(label("Rate", "muted")), rate, withId("profile-need", label(model.need()))),
                        "footer",
                        "slim"));
        left.setMinWidth(TABLE_WIDTH);
        left.setPrefWidth(TABLE_WIDTH);
        ObservableValue<Boolean> idle = model.underWay().map(underWay -> !underWay);
        getChildren()
                .addAll(
                        styled(
                                bar(
                                        withId("profile-summary", copyable(label(model.summary()))),
                                        spacer(),
                                        shownWhen(
                                                idle,
                                                enabledWhen(
                                                        model.canStart(),
                                                        new HBox(
                                                                8,
                                                                options(model),
                                                                withId(
                                                                        "start-profile",
                                                                        button("Profile", Icon.START, model::start))))),
                                        shownWhen(model.underWay(), button("Stop", Icon.CANCELLED, model::stop))),
                                "slim",
                                "ruled"),
                        banner(Tone.WARNING, model.warnings()),
                        growing(shownWhen(
                                model.points().map(points -> !points.isEmpty()),
                                new HBox(left, growing(styled(new ChartsView(model.charts), "side-panel"))))),
                        growing(
                                shownWhen(
                                        model.points().map(List::isEmpty),
                                        Placeholder.of(
                                                model.live(),
                                                Placeholder.message(
                                                        Icon.CHART,
                                                        "No profile yet",
                                                        label(
                                                                "A profile finds how many requests a second a deployed model carries within a latency budget."))))));
    }

    private static Node options(ProfileViewModel model) {
        var row = new HBox(8);
        for (FormField field : model.form.fields()) {
            TextField input = withId(
                    "profile-" + field.key(),
                    checkedInput(model.form.field(field.key()), field.title(), model.form.error(field.key())));
            input.setPrefColumnCount(6);
            input.setAccessibleText(field.title());
            input.setTooltip(new Tooltip(field.help()));
            row.getChildren().add(input);
        }
        return rigid(row);
    }
}
