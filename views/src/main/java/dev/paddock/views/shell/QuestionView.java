package dev.paddock.views.shell;

import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.scrolling;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;
import static dev.paddock.views.widgets.Widgets.wrapped;

import atlantafx.base.theme.Styles;
import dev.paddock.views.context.Messages;
import dev.paddock.views.widgets.Sheet;
import java.util.List;
import javafx.scene.control.Button;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** A confirmation. The focus starts on the way out, so that a stray Enter removes nothing. */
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
        Button yes = withId("yes", button(question.yes(), null, () -> messages.answer(true), Styles.DANGER));
        var sheet = new Sheet(question.title(), scroll, List.of(spacer(), no, yes), no, () -> messages.answer(false));
        sheet.setMaxSize(WIDTH, Region.USE_PREF_SIZE);
        return sheet;
    }
}
