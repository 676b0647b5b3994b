package dev.paddock.views.rating;

import static dev.paddock.views.widgets.Widgets.bar;
import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.checkedInput;
import static dev.paddock.views.widgets.Widgets.copyable;
import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.show;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;
import static dev.paddock.views.widgets.Widgets.wrapped;

import dev.paddock.model.rating.Battle;
import dev.paddock.model.rating.BattleSource;
import dev.paddock.model.rating.ReplyPair;
import dev.paddock.model.rating.Winner;
import dev.paddock.styles.Icon;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.Badge;
import dev.paddock.views.widgets.Placeholder;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The judge's controls, over the latest battles. */
final class JudgePanel extends VBox {
    private static final double WIDTH = 330;
    private static final double MAX_PROGRESS_HEIGHT = 130;

    /** @param review shows a past battle */
    JudgePanel(JudgeViewModel model, Consumer<Battle> review, Runnable setJudge) {
        styled(this, "side-panel");
        setMinWidth(WIDTH);
        setPrefWidth(WIDTH);
        TextField count = withId("battle-count", checkedInput(model.count(), "", model.error()));
        count.setPrefWidth(70);
        count.setAccessibleText("Battles");
        count.setOnAction(_ -> model.start());
        var controls = new HBox(
                8,
                count,
                withId("judge-battles", button("Judge battles", Icon.JUDGE, model::start)),
                shownWhen(model.running(), button("Stop", Icon.CANCELLED, model::stop)));
        Label progress = withId("judge-progress", copyable(label(model.progress(), "field-help")));
        progress.setWrapText(true);
        progress.setMaxHeight(MAX_PROGRESS_HEIGHT);
        ObservableValue<Boolean> set = model.judge().map(_ -> true).orElse(false);

        var latest = withId("latest-battles", styled(new ListView<Battle>(), "battles"));
        latest.setAccessibleText("Latest battles");
        latest.setPrefHeight(0);
        latest.setPlaceholder(Placeholder.of(model.live(), label("None yet.", "muted")));
        latest.setCellFactory(_ -> new ListCell<>() {
            @Override
            protected void updateItem(@Nullable Battle battle, boolean empty) {
                super.updateItem(battle, empty);
                setPrefWidth(0);
                setGraphic(battle == null ? null : line(battle));
            }
        });
        model.latest().subscribe(battles -> {
            latest.getSelectionModel().clearSelection();
            latest.getItems().setAll(battles);
        });
        latest.getSelectionModel()
                .selectedItemProperty()
                .subscribe(battle -> Optional.ofNullable(battle).ifPresent(review));

        getChildren()
                .addAll(
                        styled(
                                new VBox(
                                        label("Judge model", "section-title"),
                                        wrapped(label(
                                                model.judge()
                                                        .map(
                                                                judge -> judge
                                                                        + " decides each battle twice, with the sides swapped. Its verdicts are rated apart from people's votes.")
                                                        .orElse("A judge model can decide battles in the background."),
                                                "muted")),
                                        shownWhen(set, controls),
                                        shownWhen(set.map(is -> !is), button("Set a judge…", Icon.SETTINGS, setJudge)),
                                        shownWhen(
                                                model.error().isNotEmpty(),
                                                wrapped(label(model.error(), "field-error"))),
                                        shownWhen(model.progress().map(text -> !text.isEmpty()), progress)),
                                "pane-padding"),
                        bar(label("Latest battles", "section-title")),
                        growing(latest));
    }

    private static Node line(Battle battle) {
        Label source = label("", "bubble-note");
        show(
                battle.source() == BattleSource.JUDGE
                        ? new Badge(Icon.JUDGE, BattleSource.JUDGE.title(), Tone.WARNING)
                        : new Badge(Icon.PERSON, "vote by " + battle.decidedBy(), Tone.NEUTRAL),
                source);
        ReplyPair pair = battle.pair();
        boolean swap = battle.winner() == Winner.RIGHT;
        return new VBox(
                1,
                source,
                label((swap ? pair.right() : pair.left()).toString()),
                label(
                        (swap || battle.winner() == Winner.LEFT ? "beat " : "tied with ")
                                + (swap ? pair.left() : pair.right()),
                        "muted"));
    }
}
