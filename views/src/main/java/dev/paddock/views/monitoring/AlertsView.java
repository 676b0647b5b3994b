package dev.paddock.views.monitoring;

import static dev.paddock.views.widgets.Keys.keyed;
import static dev.paddock.views.widgets.Widgets.bar;
import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.copyable;
import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.menuItem;
import static dev.paddock.views.widgets.Widgets.named;
import static dev.paddock.views.widgets.Widgets.rigid;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;
import static dev.paddock.views.widgets.Widgets.wrapped;

import atlantafx.base.theme.Styles;
import dev.paddock.model.monitoring.alerts.Alert;
import dev.paddock.model.monitoring.alerts.AlertScope;
import dev.paddock.styles.Icon;
import dev.paddock.views.widgets.Placeholder;
import dev.paddock.views.widgets.Tables;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Every alert, with the silences and the targets' rules. */
final class AlertsView extends VBox {
    AlertsView(AlertsViewModel model, ObservableValue<List<String>> targets) {
        VBox silences = withId("silences", new VBox());
        model.silences()
                .subscribe(all -> silences.getChildren()
                        .setAll(all.stream()
                                .map(silence -> {
                                    Label words = label(model.describe(silence), "muted");
                                    words.setGraphic(Icon.SILENCED.create());
                                    return styled(
                                            bar(
                                                    words,
                                                    spacer(),
                                                    rigid(button(
                                                            "End it",
                                                            null,
                                                            () -> model.responses.unsilence(silence),
                                                            Styles.FLAT))),
                                            "log-tools");
                                })
                                .toList()));
        getChildren()
                .addAll(
                        bar(
                                label(
                                        "Open alerts come first, the worst at the top. Enter leads to the evidence.",
                                        "muted"),
                                spacer(),
                                perTarget(
                                        "Silence a target",
                                        Icon.SILENCED,
                                        targets,
                                        scope -> model.responses.silence(scope, null)),
                                withId(
                                        "alert-rules",
                                        perTarget("Rules", Icon.SETTINGS, targets, model.responses::editRules))),
                        silences,
                        growing(table("alerts", model, model.alerts())));
        setMinHeight(0);
    }

    /** With the chosen alert in full, and what can be done about it, underneath. */
    static Node table(String id, AlertsViewModel model, ObservableValue<List<Alert>> alerts) {
        TableView<Alert> table = Tables.following(
                alerts,
                Alert::id,
                Placeholder.of(model.live, label("There has been no alert.", "muted")),
                List.of(
                        Tables.badges("State", 145, alert -> new SimpleObjectProperty<>(ServingBadges.of(alert))),
                        Tables.fixed("Rule", 140, alert -> alert.rule().title()),
                        Tables.fixed("About", 250, alert -> alert.scope().toString()),
                        Tables.fixed("Since", 150, model::since),
                        Tables.numeric(Tables.column("For", 60, model::lasted)),
                        Tables.fixed(
                                "Cause", 450, alert -> alert.problem().cause().replace('\n', ' '))));
        ObservableValue<@Nullable Alert> chosen = table.getSelectionModel().selectedItemProperty();
        Runnable first = () -> {
            if (table.isFocused() && table.getSelectionModel().isEmpty()) {
                table.getSelectionModel().selectFirst();
            }
        };
        table.focusedProperty().subscribe(first);
        alerts.subscribe(_ -> first.run());
        Function<Consumer<Alert>, Runnable> onChosen =
                action -> () -> Optional.ofNullable(chosen.getValue()).ifPresent(action);
        AlertResponses responses = model.responses;
        Tables.onOpen(table, onChosen.apply(responses::open));
        ObservableValue<Boolean> open =
                chosen.map(alert -> alert.resolvedAt() == null).orElse(false);
        Button remedy = keyed(KeyCode.R, button("", null, onChosen.apply(responses::remedy), Styles.ACCENT));
        remedy.textProperty().bind(chosen.map(alert -> alert.remedy().title()));
        return new VBox(
                growing(withId(id, named("Alerts", table))),
                shownWhen(
                        chosen.map(_ -> true).orElse(false),
                        styled(
                                bar(
                                        copyable(wrapped(label(chosen.map(alert -> alert.problem()
                                                        + (alert.note().isEmpty() ? "" : "\n" + alert.note()))
                                                .orElse("")))),
                                        spacer(),
                                        keyed(KeyCode.L, button("Log", null, onChosen.apply(responses::openLog))),
                                        keyed(KeyCode.E, button("Evidence", null, onChosen.apply(responses::open))),
                                        shownWhen(
                                                open,
                                                keyed(
                                                        KeyCode.A,
                                                        button(
                                                                "Acknowledge…",
                                                                null,
                                                                onChosen.apply(responses::acknowledge)))),
                                        shownWhen(
                                                open,
                                                keyed(
                                                        KeyCode.S,
                                                        button("Silence…", null, onChosen.apply(responses::silence)))),
                                        shownWhen(open, remedy)),
                                "footer")));
    }

    private static Node perTarget(
            String title, Icon icon, ObservableValue<List<String>> targets, Consumer<AlertScope> action) {
        var menu = rigid(new MenuButton(title, icon.create()));
        targets.subscribe(names -> menu.getItems()
                .setAll(names.stream()
                        .map(name -> menuItem(name + "…", () -> action.accept(AlertScope.of(name))))
                        .toList()));
        return menu;
    }
}
