package dev.paddock.views.shell;

import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.captioned;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.link;
import static dev.paddock.views.widgets.Widgets.scrolling;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;
import static dev.paddock.views.widgets.Widgets.wrapped;

import atlantafx.base.theme.Styles;
import dev.paddock.views.context.Messages;
import dev.paddock.views.widgets.Keys;
import dev.paddock.views.widgets.Sheet;
import java.util.List;
import javafx.beans.property.StringProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** A confirmation. A stray Enter never says yes to anything destructive. */
final class QuestionView {
    private static final double WIDTH = 620;
    private static final double MAX_LIST_HEIGHT = 340;

    private QuestionView() {}

    static Sheet sheet(Messages.Question question, Messages messages) {
        VBox lines = withId("consequences", styled(new VBox(), "pane-padding"));
        lines.setPrefWidth(WIDTH);
        question.consequences()
                .forEach(line ->
                        lines.getChildren().add(new HBox(8, label("•", "muted", "bullet"), wrapped(label(line)))));
        ScrollPane scroll = scrolling(lines);
        scroll.setMaxHeight(MAX_LIST_HEIGHT);
        scroll.prefViewportHeightProperty().bind(lines.heightProperty());
        Button no = withId("no", button(question.no(), null, () -> messages.answer(false)));
        Button yes = withId(
                "yes",
                button(
                        question.yes(),
                        null,
                        () -> messages.answer(true),
                        question.destructive() ? Styles.DANGER : Styles.ACCENT));
        yes.setGraphic(question.destructive() ? Sheet.confirmKey() : Keys.cap("Enter"));
        no.setGraphic(Keys.cap("Esc"));
        var content = new VBox(scroll);
        Node first = no;
        StringProperty reason = question.reason();
        if (reason != null) {
            TextField field = withId("reason", new TextField());
            link(field, field.textProperty(), reason);
            field.setOnAction(_ -> {
                if (question.destructive() && !reason.get().isBlank()) {
                    yes.requestFocus();
                } else {
                    messages.answer(!question.destructive());
                }
            });
            content.getChildren().add(styled(captioned("Reason, for the history (optional)", field), "reason"));
            first = field;
        }
        var sheet =
                new Sheet(question.title(), content, List.of(spacer(), no, yes), first, () -> messages.answer(false));
        sheet.confirmWith(() -> messages.answer(true));
        sheet.setMaxSize(WIDTH, Region.USE_PREF_SIZE);
        return sheet;
    }
}
