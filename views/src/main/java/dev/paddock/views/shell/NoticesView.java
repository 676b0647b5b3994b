package dev.paddock.views.shell;

import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.copyable;
import static dev.paddock.views.widgets.Widgets.iconButton;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;
import static dev.paddock.views.widgets.Widgets.wrapped;

import atlantafx.base.theme.Styles;
import dev.paddock.styles.Icon;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.Messages;
import dev.paddock.views.widgets.Widgets;
import javafx.animation.PauseTransition;
import javafx.collections.ListChangeListener;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Notices above the status bar, in room of their own, so that they cover nothing. Errors stay longer than the rest, and a defect until it is dismissed. */
final class NoticesView extends VBox {
    private static final int SECONDS = 6;
    private static final int LONGER_SECONDS = 20;

    private final Messages messages;

    NoticesView(Messages messages) {
        this.messages = messages;
        setId("notices");
        getStyleClass().add("notices");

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
        Button close = styled(iconButton("Dismiss", Icon.CLOSE, () -> messages.dismiss(notice)), Styles.FLAT);
        close.setFocusTraversable(false);
        HBox card = styled(new HBox(icon.create(), copyable(wrapped(label(notice.text()))), spacer(), close), "notice");
        if (!notice.details().isEmpty()) {
            card.getChildren()
                    .add(
                            2,
                            withId(
                                    "copy-details",
                                    button("Copy details", Icon.COPY, () -> Widgets.copy(notice.details()))));
        }
        notice.offer()
                .ifPresent(offer ->
                        card.getChildren().add(2, withId("offer", button(offer.title(), null, offer.action()))));
        notice.tone().applyTo(card);
        card.setUserData(notice);

        var timer = new PauseTransition(javafx.util.Duration.seconds(
                notice.tone() == Tone.DANGER || notice.offer().isPresent() ? LONGER_SECONDS : SECONDS));
        timer.setOnFinished(_ -> messages.dismiss(notice));
        if (notice.details().isEmpty()) {
            timer.play();
        }
        return card;
    }
}
