package dev.paddock.views.deployment;

import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.captioned;
import static dev.paddock.views.widgets.Widgets.checkedInput;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;
import static dev.paddock.views.widgets.Widgets.wrapped;

import atlantafx.base.theme.Styles;
import dev.paddock.views.widgets.Sheet;
import java.util.List;
import javafx.scene.control.TextField;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** Asks for a number of replicas. */
public final class ScaleView {
    private ScaleView() {}

    public static Sheet sheet(ScaleViewModel model) {
        TextField replicas = withId("replicas", checkedInput(model.replicas(), "", model.error()));
        replicas.setMaxWidth(100);
        replicas.setOnAction(_ -> model.apply());
        var sheet = new Sheet(
                model.title(),
                styled(
                        new VBox(wrapped(label(model.explanation())), captioned("Replicas", replicas, model.error())),
                        "pane-padding"),
                List.of(
                        spacer(),
                        button("Cancel", null, model::cancel),
                        withId("apply-scale", button("Scale", null, model::apply, Styles.ACCENT))),
                replicas,
                model::cancel);
        sheet.setMaxSize(540, Region.USE_PREF_SIZE);
        return sheet;
    }
}
