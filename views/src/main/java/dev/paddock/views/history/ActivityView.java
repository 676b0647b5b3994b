package dev.paddock.views.history;

import static dev.paddock.views.widgets.Widgets.bar;
import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.copyable;
import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.link;
import static dev.paddock.views.widgets.Widgets.searchField;
import static dev.paddock.views.widgets.Widgets.segments;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;
import static dev.paddock.views.widgets.Widgets.wrapped;

import dev.paddock.model.history.Activity;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.engine.Engines;
import dev.paddock.styles.Icon;
import dev.paddock.views.context.Badge;
import dev.paddock.views.widgets.Placeholder;
import dev.paddock.views.widgets.Tables;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TableView;
import javafx.scene.layout.VBox;

/** The activity above, and the engines below. */
final class ActivityView extends VBox {
    private static final double ENGINES_HEIGHT = 150;

    ActivityView(ActivityViewModel model, EnginesViewModel engines, Consumer<SubmissionId> open) {
        TableView<Activity> table = withId(
                "activity",
                Tables.following(
                        model.entries(),
                        entry -> entry,
                        Placeholder.of(
                                model.live,
                                Placeholder.message(
                                        Icon.ACTIVITY,
                                        "No activity matches",
                                        label(
                                                "Every submission, action and change of set-up is listed here, with who did it and why."))),
                        List.of(
                                Tables.fixed("When", 165, model::time),
                                Tables.fixed("Who", 150, Activity::actor),
                                Tables.badges(
                                        "What",
                                        170,
                                        entry -> new SimpleObjectProperty<>(Badge.of(entry.type(), entry.event()))),
                                Tables.fixed("To", 270, Activity::subject),
                                Tables.fixed("Why", 460, entry -> entry.reason().replace('\n', ' ')))));
        table.setAccessibleText("Activity");
        var selected = table.getSelectionModel().selectedItemProperty();
        Tables.onOpen(
                table,
                () -> Optional.ofNullable(selected.get())
                        .map(Activity::submission)
                        .ifPresent(open));
        var period = new ComboBox<>(FXCollections.observableArrayList(ActivityViewModel.Period.values()));
        period.setAccessibleText("Period");
        link(period, period.valueProperty(), model.period);
        getChildren()
                .addAll(
                        styled(
                                bar(
                                        withId(
                                                "activity-filter",
                                                searchField("Filter by who, what, submission or why", model.text)),
                                        who(model),
                                        period,
                                        label(model.summary(), "muted"),
                                        shownWhen(model.hasOlder(), button("Show older", null, model::showOlder)),
                                        spacer(),
                                        withId("export-activity", button("Export", Icon.EXPORT, model::export))),
                                "ruled"),
                        growing(table),
                        shownWhen(
                                selected.map(_ -> true),
                                styled(bar(copyable(wrapped(label(selected.map(Activity::reason))))), "footer")),
                        engines(engines));
        setMinHeight(0);
    }

    private static Node who(ActivityViewModel model) {
        return segments(
                List.of(Activity.Who.values()),
                who -> switch (who) {
                    case ANYONE -> "Anyone";
                    case PEOPLE -> "People";
                    case AUTOMATIC -> "Automatic";
                },
                model.who);
    }

    private static Node engines(EnginesViewModel model) {
        TableView<Engines.EngineStatus> table = withId(
                "engines",
                Tables.following(
                        model.engines(),
                        EnginesViewModel::name,
                        label("No engine is running.", "muted"),
                        List.of(
                                Tables.fixed("Engine", 450, EnginesViewModel::name),
                                Tables.badges("State", 200, engine -> new SimpleObjectProperty<>(model.state(engine))),
                                Tables.fixed("Works on", 400, EnginesViewModel::scope),
                                Tables.numeric(Tables.fixed("Runs in hand", 120, EnginesViewModel::runs)))));
        table.setAccessibleText("Engines");
        table.setMinHeight(ENGINES_HEIGHT);
        return styled(new VBox(table), "footer");
    }
}
