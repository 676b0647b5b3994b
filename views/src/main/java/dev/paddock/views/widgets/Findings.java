package dev.paddock.views.widgets;

import static dev.paddock.views.widgets.Widgets.copyable;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.show;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.wrapped;

import dev.paddock.model.targets.Check;
import dev.paddock.model.text.Units;
import dev.paddock.styles.Icon;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.Badge;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** The findings of a test, each with its verdict and its fix. */
public final class Findings {
    private Findings() {}

    public static VBox of(ObservableValue<List<Check>> checks) {
        VBox list = styled(new VBox(), "findings");
        checks.subscribe(all ->
                list.getChildren().setAll(all.stream().map(Findings::finding).toList()));
        return list;
    }

    private static Node finding(Check check) {
        Label title = label("", "stage-title");
        String word = check.name() + " · " + Units.word(check.result());
        show(
                switch (check.result()) {
                    case OK -> new Badge(Icon.DONE, word, Tone.SUCCESS);
                    case WARNING -> new Badge(Icon.WARNING, word, Tone.WARNING);
                    case FAILED -> new Badge(Icon.FAILED, word, Tone.DANGER);
                },
                title);
        var box = new VBox(2, title, copyable(wrapped(label(check.detail(), "muted"))));
        if (check.fix() != null) {
            box.getChildren().add(copyable(wrapped(label(check.fix()))));
        }
        return box;
    }
}
