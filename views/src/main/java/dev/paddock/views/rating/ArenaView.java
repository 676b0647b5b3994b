package dev.paddock.views.rating;

import static dev.paddock.views.widgets.Keys.keyed;
import static dev.paddock.views.widgets.Widgets.bar;
import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.columns;
import static dev.paddock.views.widgets.Widgets.copyable;
import static dev.paddock.views.widgets.Widgets.enabledWhen;
import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.menuItem;
import static dev.paddock.views.widgets.Widgets.rigid;
import static dev.paddock.views.widgets.Widgets.scrolling;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;
import static dev.paddock.views.widgets.Widgets.wrapped;

import atlantafx.base.theme.Styles;
import dev.paddock.model.prompt.Conversation;
import dev.paddock.model.rating.Contestants;
import dev.paddock.model.rating.Winner;
import dev.paddock.styles.Icon;
import dev.paddock.styles.Tone;
import dev.paddock.views.rating.ArenaViewModel.Phase;
import dev.paddock.views.widgets.Placeholder;
import dev.paddock.views.widgets.Widgets;
import java.util.ArrayList;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.MenuButton;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** The Arena screen: a conversation, two replies, and the vote. */
final class ArenaView extends HBox {
    private static final double BUBBLE_WIDTH = 620;

    private final ArenaViewModel model;

    ArenaView(
            ArenaViewModel model,
            JudgeViewModel judge,
            ContestantsViewModel contestants,
            Runnable setJudge,
            boolean sample) {
        this.model = model;
        ObservableValue<Boolean> ready = judge.answering().map(count -> count >= 2 && !sample);
        Node idle = Placeholder.message(
                Icon.ARENA,
                "Blind battles",
                label(
                        ready.map(
                                enough -> sample
                                        ? "The sample's models are made up and cannot answer. In your own workspace, two deployed models answer one conversation here, and you vote."
                                        : enough
                                                ? "Two deployed models answer one conversation. Vote with the keys 1 to 4, and then see their names. Models whose rating is least certain come up most."
                                                : "A battle needs two deployed models that are answering. Deploy or reactivate another.")),
                withId(
                        "start-battle",
                        enabledWhen(ready, button("Start a battle (Enter)", Icon.START, model::next, Styles.ACCENT))));
        var battle = new VBox(growing(conversation()), replies(), buttons());
        TextField message = withId("arena-message", new TextField());
        message.setPromptText("Or write your own message, and press Enter");
        message.setAccessibleText("Your own message");
        message.textProperty().bindBidirectional(model.draft());
        message.setOnAction(_ -> model.send());
        var main = new VBox(
                styled(
                        bar(
                                label("Arena", "heading"),
                                withId("arena-counts", sample ? label("") : label(judge.counts(), "muted")),
                                spacer(),
                                chooser(contestants)),
                        "ruled",
                        "section-bar"),
                growing(new StackPane(
                        shownWhen(in(Phase.IDLE).map(is -> !is), battle), shownWhen(in(Phase.IDLE), idle))),
                shownWhen(model.error().isNotEmpty(), bar(copyable(wrapped(label(model.error(), "field-error"))))),
                styled(enabledWhen(ready, bar(growing(message))), "footer"));
        main.setPrefWidth(0);
        main.addEventHandler(KeyEvent.KEY_PRESSED, key -> {
            if (!(key.getTarget() instanceof TextField)
                    && !key.isShortcutDown()
                    && !key.isAltDown()
                    && press(key.getCode())) {
                key.consume();
            }
        });
        styled(main, "first-focus");
        // Buttons come and go with the phase, and the keys must not go with them.
        Runnable takeKeys = () -> {
            if (isVisible()) {
                main.requestFocus();
            }
        };

        model.phase().subscribe((_, phase) -> {
            boolean typing = getScene() != null
                    && (getScene().getFocusOwner() instanceof TextField
                            || getScene().getFocusOwner() instanceof ListView);
            if (phase == Phase.ANSWERING || !typing) {
                takeKeys.run();
            }
        });
        main.setOnMouseClicked(_ -> takeKeys.run());
        getChildren().addAll(growing(main), new JudgePanel(judge, model::review, setJudge));
    }

    /** Enter never drops a battle that waits for its vote. */
    private boolean press(KeyCode key) {
        switch (key) {
            case DIGIT1, NUMPAD1, LEFT -> model.vote(Winner.LEFT);
            case DIGIT2, NUMPAD2, RIGHT -> model.vote(Winner.RIGHT);
            case DIGIT3, NUMPAD3, UP -> model.vote(Winner.TIE);
            case DIGIT4, NUMPAD4, DOWN -> model.vote(Winner.BOTH_BAD);
            case S -> model.next();
            case ENTER -> {
                if (in(Phase.IDLE, Phase.REVEALED).getValue()) {
                    model.next();
                }
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    private static Node chooser(ContestantsViewModel model) {
        MenuButton menu = withId("contestants", new MenuButton());
        menu.setMnemonicParsing(false);
        menu.setAccessibleHelp("Who may meet in a battle");
        menu.textProperty().bind(model.chosen.map(Contestants::title));
        model.sweeps().subscribe(sweeps -> {
            menu.getItems()
                    .setAll(
                            menuItem(Contestants.ALL.title(), () -> model.chosen.set(Contestants.ALL)),
                            menuItem("A pair…", model::choosePair));
            sweeps.forEach(sweep ->
                    menu.getItems().add(menuItem(sweep.title(), () -> model.chosen.set(sweep.inBattles()))));
        });
        return menu;
    }

    private Node conversation() {
        VBox transcript = withId("arena-conversation", styled(new VBox(), "transcript"));
        model.conversation()
                .subscribe(shown -> transcript.getChildren().setAll(shown == null ? List.of() : lines(shown)));
        ScrollPane scroll = scrolling(transcript);
        scroll.setPrefHeight(0);
        transcript.heightProperty().subscribe(_ -> scroll.setVvalue(1));
        return scroll;
    }

    private static List<Node> lines(Conversation conversation) {
        var lines = new ArrayList<Node>();
        lines.add(wrapped(label(
                (conversation.botName() + ". " + conversation.memory() + " " + conversation.prompt()).strip(),
                "muted")));
        conversation
                .chatHistory()
                .forEach(turn -> lines.add(
                        Widgets.bubble(turn.message(), !turn.sender().equals(conversation.botName()), BUBBLE_WIDTH)));
        return lines;
    }

    private Node replies() {
        return styled(
                columns(
                        12,
                        List.of(1, 1),
                        List.of(withId("side-a", card(model.left())), withId("side-b", card(model.right())))),
                "replies");
    }

    private Node card(ObservableValue<ArenaViewModel.Side> side) {
        Label name = label(side.map(ArenaViewModel.Side::name), "stage-title");
        name.graphicProperty().bind(side.map(shown -> shown.won() ? Icon.LEADERBOARD.create() : null));
        ScrollPane reply = scrolling(copyable(
                wrapped(label(side.map(shown -> shown.reply().isEmpty() ? "Answering…" : shown.reply()), "reply"))));
        reply.setFocusTraversable(false);
        VBox card = styled(
                new VBox(
                        new HBox(8, name, spacer(), rigid(label(side.map(ArenaViewModel.Side::remark), "muted"))),
                        growing(reply)),
                "stage",
                "reply-card");
        side.subscribe(shown -> (shown.won() ? Tone.ACCENT : Tone.NEUTRAL).applyTo(card));
        return card;
    }

    private Node buttons() {
        Node votes = enabledWhen(
                in(Phase.VOTING),
                new HBox(
                        8,
                        withId("vote-a", button("1  A is better", null, () -> model.vote(Winner.LEFT))),
                        button("2  B is better", null, () -> model.vote(Winner.RIGHT)),
                        button("3  Tie", null, () -> model.vote(Winner.TIE)),
                        button("4  Both bad", null, () -> model.vote(Winner.BOTH_BAD))));
        return bar(
                shownWhen(in(Phase.REVEALED).map(is -> !is), votes),
                withId("outcome", shownWhen(in(Phase.REVEALED), label(model.outcome()))),
                spacer(),
                withId(
                        "undo-vote",
                        shownWhen(model.canUndo(), keyed(KeyCode.U, button("Undo the last vote", null, model::undo)))),
                shownWhen(in(Phase.ANSWERING), button("Stop", Icon.CANCELLED, model::stop)),
                shownWhen(in(Phase.VOTING), button("Skip (S)", null, model::next)),
                shownWhen(in(Phase.REVEALED), button("Next battle (Enter)", Icon.NEXT, model::next, Styles.ACCENT)));
    }

    private ObservableValue<Boolean> in(Phase... phases) {
        return model.phase().map(List.of(phases)::contains);
    }
}
