package dev.paddock.views.targets;

import static dev.paddock.views.widgets.Widgets.copyable;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.menuItem;
import static dev.paddock.views.widgets.Widgets.rigid;
import static dev.paddock.views.widgets.Widgets.show;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;
import static dev.paddock.views.widgets.Widgets.wrapped;

import dev.paddock.model.problem.Problem;
import dev.paddock.styles.Icon;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.Badge;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The header's choice of target with its connection, and the banner that says why there is none. */
public final class TargetsView {
    private TargetsView() {}

    public static Node chooser(TargetsViewModel model) {
        MenuButton menu = withId("target-chooser", new MenuButton());
        menu.setMnemonicParsing(false);
        menu.setMaxWidth(200);
        menu.setAccessibleHelp("Choose the target");
        menu.textProperty().bind(model.currentName());
        model.names()
                .subscribe(names -> menu.getItems()
                        .setAll(names.stream()
                                .map(name -> menuItem(name, () -> model.choose(name)))
                                .toList()));
        Label connection = withId("connection", label("", "chip"));
        ObservableValue<Badge> badge = model.connection();
        // The label holds the binding, which its sources hold only weakly.
        connection.setUserData(badge);
        badge.subscribe(current -> show(current, connection));
        Label readOnly = withId("read-only", rigid(label("", "chip")));
        show(new Badge(Icon.LOCKED, "read-only", Tone.WARNING), readOnly);
        var row = new HBox(8, menu, connection, shownWhen(model.readOnly(), readOnly));
        row.setAlignment(Pos.CENTER_LEFT);
        return row;
    }

    public static Node banner(TargetsViewModel model) {
        ObservableValue<@Nullable Problem> problem = model.problem();
        Label cause = wrapped(label(problem.map(Problem::cause), "cause"));
        cause.setGraphic(Icon.OFFLINE.create());
        VBox banner = styled(new VBox(cause, copyable(wrapped(label(problem.map(Problem::nextStep))))), "problem");
        Tone.WARNING.applyTo(banner);
        return withId("connection-problem", shownWhen(problem.map(_ -> true), banner));
    }
}
