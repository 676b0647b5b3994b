package dev.paddock.views.deployment;

import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.copy;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.readOnlyText;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;

import dev.paddock.styles.Icon;
import dev.paddock.views.widgets.Placeholder;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.StackPane;

/** The Manifest tab. */
final class ManifestView extends StackPane {
    ManifestView(ManifestViewModel model) {
        Button copy = button("Copy", Icon.COPY, () -> copy(model.text().get()));
        setAlignment(copy, Pos.TOP_RIGHT);
        setMargin(copy, new Insets(8, 24, 0, 0));
        Node none = Placeholder.message(
                Icon.MODEL, "No manifest", label("It appears when Paddock has run the Template stage."));
        getChildren()
                .addAll(
                        shownWhen(
                                model.text().isNotEmpty(),
                                withId("manifest", styled(readOnlyText(model.text()), "flush"))),
                        shownWhen(model.text().isNotEmpty(), copy),
                        shownWhen(model.text().isEmpty(), Placeholder.of(model.live(), none)));
    }
}
