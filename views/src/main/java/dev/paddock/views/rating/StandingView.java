package dev.paddock.views.rating;

import static dev.paddock.views.widgets.Tables.numeric;
import static dev.paddock.views.widgets.Widgets.bar;
import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.columns;
import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;
import static dev.paddock.views.widgets.Widgets.wrapped;
import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.text.Units;
import dev.paddock.styles.Icon;
import dev.paddock.views.chart.ChartPane;
import dev.paddock.views.widgets.Placeholder;
import dev.paddock.views.widgets.Tables;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TableView;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** The selected model's rating over time, and its win rate against each opponent. */
final class StandingView extends VBox {
    StandingView(StandingViewModel model, Consumer<SubmissionId> open) {
        Button pin = withId("pin", button("", Icon.PIN, model::togglePin, Styles.FLAT));
        pin.textProperty().bind(model.pinned().map(pinned -> pinned ? "Unpin" : "Pin"));
        TableView<StandingViewModel.Opponent> opponents = withId(
                "opponents",
                Tables.following(
                        model.opponents(),
                        opponent -> opponent.matchup().opponent(),
                        Placeholder.of(model.live(), label("")),
                        List.of(
                                Tables.fixed(
                                        "Head to head",
                                        260,
                                        opponent -> opponent.matchup().opponent()),
                                numeric(Tables.fixed(
                                        "Won",
                                        50,
                                        opponent ->
                                                Units.number(opponent.matchup().wins()))),
                                numeric(Tables.fixed(
                                        "Tied",
                                        50,
                                        opponent ->
                                                Units.number(opponent.matchup().ties()))),
                                numeric(Tables.fixed(
                                        "Lost",
                                        50,
                                        opponent ->
                                                Units.number(opponent.matchup().losses()))),
                                numeric(Tables.fixed(
                                        "Win rate",
                                        75,
                                        opponent ->
                                                Units.percent(opponent.matchup().winRate()))),
                                numeric(Tables.fixed(
                                        "Expected",
                                        80,
                                        opponent -> opponent.expected() == null
                                                ? Units.MISSING
                                                : Units.percent(opponent.expected()))))));
        styled(opponents, "dense").setAccessibleText("Head to head");
        List<Node> halves = List.of(
                withId("rating-chart", new ChartPane(model.chart())), styled(new StackPane(opponents), "side-panel"));
        halves.forEach(half -> GridPane.setVgrow(half, Priority.ALWAYS));
        getChildren()
                .addAll(
                        withId(
                                "standing",
                                styled(
                                        bar(
                                                label(model.name(), "heading"),
                                                label(model.summary(), "muted"),
                                                spacer(),
                                                shownWhen(
                                                        model.submission().map(_ -> true),
                                                        button(
                                                                "Open the submission",
                                                                Icon.MODEL,
                                                                () -> open.accept(requireNonNull(model.submission()
                                                                        .getValue())),
                                                                Styles.FLAT)),
                                                shownWhen(model.fitted(), pin)),
                                        "slim")),
                        withId(
                                "standing-note",
                                shownWhen(
                                        model.note().map(note -> !note.isEmpty()),
                                        styled(bar(wrapped(label(model.note()))), "slim"))),
                        shownWhen(model.fitted(), growing(columns(0, List.of(1, 1), halves))));
        visibleProperty().bind(model.name().map(name -> !name.isEmpty()));
    }
}
