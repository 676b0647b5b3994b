package dev.paddock.views.form;

import static dev.paddock.views.widgets.Widgets.banner;
import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.enabledWhen;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;
import static dev.paddock.views.widgets.Widgets.wrapped;

import atlantafx.base.theme.Styles;
import dev.paddock.model.fields.FormField;
import dev.paddock.styles.Tone;
import dev.paddock.views.widgets.Keys;
import dev.paddock.views.widgets.Sheet;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TextArea;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** Draws a {@link FormDialogViewModel}. Enter in a field applies it. */
public final class FormDialogView {
    private static final int FEW_FIELDS = 6;

    private FormDialogView() {}

    public static Sheet sheet(FormDialogViewModel model) {
        List<FormField> fields = model.form.fields();
        int across = fields.size() > FEW_FIELDS ? 5 : Math.min(2, fields.size());
        Node grid = new FormCells(model.form, "dialog-").grid(across);
        grid.addEventHandler(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.ENTER && !(key.getTarget() instanceof TextArea)) {
                model.apply();
            }
        });
        Button apply = withId(
                "apply-dialog",
                enabledWhen(model.idle(), button(model.words.verb(), null, model::apply, Styles.ACCENT)));
        apply.setGraphic(grid.lookup(".text-area") == null ? Keys.cap("Enter") : Sheet.confirmKey());
        var sheet = new Sheet(
                model.words.title(),
                new VBox(
                        styled(new VBox(wrapped(label(model.words.explanation())), grid), "pane-padding"),
                        banner(Tone.DANGER, model.refusal())),
                List.of(spacer(), button("Cancel", null, model::cancel), apply),
                grid.lookup("#dialog-" + fields.getFirst().key()),
                model::cancel);
        sheet.confirmWith(model::apply);
        sheet.setMaxSize(across > 2 ? 1100 : 620, Region.USE_PREF_SIZE);
        return sheet;
    }
}
