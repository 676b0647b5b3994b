package dev.paddock.views.shell;

import atlantafx.base.controls.Notification;
import atlantafx.base.theme.Styles;
import dev.paddock.model.text.Units;
import dev.paddock.styles.Icon;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.Messages;
import javafx.animation.PauseTransition;
import javafx.collections.ListChangeListener;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** Notices in the window's corner. Errors stay until they are closed; the rest go by themselves. */
final class NoticesView extends VBox {
    private static final javafx.util.Duration SHOWN_FOR = javafx.util.Duration.seconds(5);
    private static final double WIDTH = 420;

    private final Messages messages;

    NoticesView(Messages messages) {
        this.messages = messages;
        setId("notices");
        getStyleClass().add("notices");
        setAlignment(Pos.BOTTOM_RIGHT);
        setPickOnBounds(false);
        messages.notices().addListener((ListChangeListener<Messages.Notice>) change -> {
            while (change.next()) {
                getChildren().removeIf(node -> change.getRemoved().contains(node.getUserData()));
                change.getAddedSubList().forEach(notice -> getChildren().add(card(notice)));
            }
        });
    }

    private Node card(Messages.Notice notice) {
        Icon icon = switch (notice.tone()) {
            case SUCCESS -> Icon.DONE;
            case WARNING, DANGER -> Icon.WARNING;
            case NEUTRAL, ACCENT -> Icon.INFO;
        };
        var card = new Notification(notice.text(), icon.create());
        card.getStyleClass().addAll(Styles.ELEVATED_1, Units.word(notice.tone()));
        card.setUserData(notice);
        card.setPrefWidth(WIDTH);
        card.setMaxWidth(WIDTH);
        card.setOnClose(_ -> messages.dismiss(notice));
        if (notice.tone() != Tone.DANGER) {
            var timer = new PauseTransition(SHOWN_FOR);
            timer.setOnFinished(_ -> messages.dismiss(notice));
            timer.play();
        }
        return card;
    }
}
