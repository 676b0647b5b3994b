package dev.paddock.views.widgets;

import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.wrapped;

import dev.paddock.styles.Icon;
import dev.paddock.views.context.Live;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** What stands in for content that is empty, loading or unreadable, and says what to do about it. */
public final class Placeholder {
    private Placeholder() {}

    public static VBox message(Icon icon, String title, Label explanation, Node... more) {
        VBox box = styled(
                new VBox(icon.create(), label(title, "heading"), styled(wrapped(explanation), "muted")),
                "placeholder-message");
        box.getChildren().addAll(more);
        return box;
    }

    /** Shows that {@code live} is loading or has failed, and otherwise {@code empty}. */
    public static Node of(Live<?> live, Node empty) {
        return of(live, "Could not read the workspace", empty);
    }

    public static Node of(Live<?> live, String failureTitle, Node empty) {
        Node failure = message(
                Icon.WARNING, failureTitle, label(live.error()), button("Try again", Icon.RETRY, live::refresh));
        return new StackPane(
                shownWhen(live.loading(), label("Loading…", "muted")),
                shownWhen(live.error().isNotEmpty(), failure),
                shownWhen(live.loading().not().and(live.error().isEmpty()), new StackPane(empty)));
    }
}
