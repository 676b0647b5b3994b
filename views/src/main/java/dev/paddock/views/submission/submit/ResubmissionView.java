package dev.paddock.views.submission.submit;

import static dev.paddock.views.widgets.Keys.keyed;
import static dev.paddock.views.widgets.Widgets.enabledWhen;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.readOnlyText;
import static dev.paddock.views.widgets.Widgets.rigid;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.withId;
import static dev.paddock.views.widgets.Widgets.wrapped;

import dev.paddock.styles.Tone;
import dev.paddock.views.widgets.Widgets;
import java.util.ArrayList;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.TextArea;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** The parts that the form has only for a new version of an earlier submission. */
record ResubmissionView(ResubmissionViewModel model) {
    Node advice() {
        return withId("advice", Widgets.banner(Tone.DANGER, model.advice()));
    }

    Node replaceBox() {
        return model.replaceOffer()
                .<Node>map(offer -> {
                    CheckBox box = rigid(offer("replace", KeyCode.F4, offer));
                    box.selectedProperty().bindBidirectional(model.replace);
                    return box;
                })
                .orElseGet(Region::new);
    }

    List<Node> changes() {
        TextArea changes = withId("changes", readOnlyText(model.changes()));
        changes.setPrefRowCount(3);
        changes.setMinHeight(Region.USE_PREF_SIZE);
        var parts = new ArrayList<Node>(List.of(label("Changes", "section-title"), changes));
        model.sameCommitOffer().map(this::sameCommitBox).ifPresent(parts::add);
        model.shareOffer().map(this::shareBox).ifPresent(parts::add);
        return parts;
    }

    private Node sameCommitBox(String offer) {
        CheckBox box = offer("same-commit", KeyCode.F2, offer);
        box.selectedProperty().bindBidirectional(model.sameCommit);
        return box;
    }

    private Node shareBox(String offer) {
        CheckBox box = offer("share", KeyCode.F3, offer);
        ObservableValue<Boolean> possible = model.obstacleToSharing().map(String::isEmpty);
        possible.flatMap(is -> model.share.map(wanted -> is && wanted)).subscribe(box::setSelected);
        box.setOnAction(_ -> model.share.set(box.isSelected()));
        return new VBox(
                4,
                enabledWhen(possible, box),
                shownWhen(possible.map(is -> !is), wrapped(label(model.obstacleToSharing(), "field-help"))));
    }

    /** It is many Tabs away from the fields, where a letter would be typed. */
    private static CheckBox offer(String id, KeyCode key, String words) {
        CheckBox box = keyed(key, withId(id, new CheckBox(words)));
        box.setContentDisplay(ContentDisplay.RIGHT);
        return box;
    }
}
