package dev.paddock.views.overview;

import static dev.paddock.views.widgets.Keys.keyed;
import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.enabledWhen;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.named;
import static dev.paddock.views.widgets.Widgets.readOnlyText;
import static dev.paddock.views.widgets.Widgets.segments;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;

import atlantafx.base.theme.Styles;
import dev.paddock.views.widgets.Placeholder;
import dev.paddock.views.widgets.Sheet;
import dev.paddock.views.widgets.Widgets;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.TextArea;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.StackPane;

/** The summary of a shift, to copy or to save. */
public final class HandoverView {
    private HandoverView() {}

    public static Sheet sheet(HandoverViewModel model, Runnable close) {
        ObservableValue<Boolean> ready = model.markdown().isNotEmpty();
        Button copy = withId(
                "copy-handover",
                enabledWhen(
                        ready,
                        keyed(
                                KeyCode.C,
                                button(
                                        "Copy and close",
                                        null,
                                        () -> {
                                            Widgets.copy(model.markdown().get());
                                            close.run();
                                        },
                                        Styles.ACCENT))));
        Button save = withId("save-handover", enabledWhen(ready, keyed(KeyCode.S, button("Save…", null, () -> {
            close.run();
            model.save();
        }))));
        TextArea text =
                withId("handover", named("The handover, as Markdown", styled(readOnlyText(model.markdown()), "flush")));
        var sheet = new Sheet(
                "Hand over",
                new StackPane(text, shownWhen(ready.map(is -> !is), Placeholder.of(model.live, label("")))),
                List.of(
                        label("The last", "muted"),
                        segments(HandoverViewModel.LENGTHS, length -> length, model.length),
                        spacer(),
                        button("Close", null, close),
                        save,
                        copy),
                text,
                close);
        sheet.setMaxSize(1000, 680);
        return sheet;
    }
}
