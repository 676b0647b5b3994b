package dev.paddock.views.targets;

import static dev.paddock.views.widgets.Widgets.choice;
import static dev.paddock.views.widgets.Widgets.copyable;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.rigid;
import static dev.paddock.views.widgets.Widgets.show;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;
import static dev.paddock.views.widgets.Widgets.wrapped;
import static java.util.stream.Collectors.joining;

import dev.paddock.model.problem.Problem;
import dev.paddock.styles.Icon;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.Badge;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The header's choice of targets with every cluster's connection, and the banner that says why there is none. */
public final class TargetsView {
    private static final String ALL = "All targets";
    private static final int MOST_CHIPS = 3;

    private TargetsView() {}

    public static Node chooser(TargetsViewModel model, ConnectionsViewModel connections) {
        MenuButton menu = withId("target-chooser", rigid(new MenuButton()));
        menu.setMnemonicParsing(false);
        menu.setAccessibleHelp("Narrow every screen to one target");
        menu.textProperty().bind(model.scope().map(name -> name.isEmpty() ? ALL : name));
        model.scope()
                .flatMap(scope -> model.names()
                        .map(names -> Stream.concat(Stream.of(""), names.stream())
                                .map(name -> choice(
                                        name.isEmpty() ? ALL : name, name.equals(scope), () -> model.narrowTo(name)))
                                .toList()))
                .subscribe(items -> menu.getItems().setAll(items));
        HBox chips = withId("connection", styled(new HBox(), "card-title"));
        connections
                .badges()
                .subscribe(badges -> chips.getChildren()
                        .setAll(Stream.concat(
                                        badges.stream().limit(MOST_CHIPS).map(TargetsView::chip),
                                        Stream.of(badges)
                                                .filter(all -> all.size() > MOST_CHIPS)
                                                .map(all -> rest(all.subList(MOST_CHIPS, all.size()))))
                                .toList()));
        Label readOnly = withId("read-only", label("", "chip"));
        model.readOnly()
                .subscribe(names ->
                        show(new Badge(Icon.LOCKED, String.join(", ", names) + " read-only", Tone.WARNING), readOnly));
        return styled(
                new HBox(menu, chips, shownWhen(model.readOnly().map(names -> !names.isEmpty()), readOnly)),
                "card-title");
    }

    private static Label chip(Badge badge) {
        Label chip = label("", "chip");
        show(badge, chip);
        return chip;
    }

    private static Label rest(List<Badge> badges) {
        Label chip = rigid(chip(new Badge(
                badges.getFirst().icon(), "+" + badges.size(), badges.getFirst().tone())));
        chip.setTooltip(new Tooltip(badges.stream().map(Badge::word).collect(joining("\n"))));
        return chip;
    }

    public static Node banner(ConnectionsViewModel model) {
        ObservableValue<@Nullable Problem> problem = model.problem();
        Label cause = wrapped(label(problem.map(Problem::cause), "cause"));
        cause.setGraphic(Icon.OFFLINE.create());
        VBox banner = styled(new VBox(cause, copyable(wrapped(label(problem.map(Problem::nextStep))))), "problem");
        Tone.WARNING.applyTo(banner);
        return withId("connection-problem", shownWhen(problem.map(_ -> true), banner));
    }
}
