package dev.paddock.views.monitoring;

import static dev.paddock.views.widgets.Widgets.bar;
import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.menuItem;
import static dev.paddock.views.widgets.Widgets.named;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;
import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.monitoring.serving.DeploymentSummary;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.styles.Icon;
import dev.paddock.styles.Tone;
import dev.paddock.views.widgets.Fillable;
import dev.paddock.views.widgets.Keys;
import dev.paddock.views.widgets.Placeholder;
import dev.paddock.views.widgets.Widgets;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The lines of a deployment's log around the chosen moment. */
final class DeploymentLogView extends VBox {
    /** Rows kept above the line that is shown. */
    private static final int LEAD = 3;

    private final ListView<String> lines = withId("deployment-log", styled(new ListView<String>(), "mono", "excerpt"));

    DeploymentLogView(DeploymentViewModel model, ServingNavigation navigation) {
        lines.setPlaceholder(Placeholder.of(
                model.log,
                "Could not read the log",
                label(
                        model.summary()
                                .map(one -> one.key().origin() == DeploymentKey.Origin.URL
                                        ? "Paddock cannot see the log of a server that it knows only by its URL."
                                        : "There are no lines from this time.")
                                .orElse(""),
                        "muted")));
        lines.setCellFactory(_ -> new ListCell<>() {
            @Override
            protected void updateItem(@Nullable String line, boolean empty) {
                super.updateItem(line, empty);
                setText(line);
                (model.excerpt().getValue().errors().contains(getIndex()) ? Tone.DANGER : Tone.NEUTRAL).applyTo(this);
            }
        });
        model.excerpt().subscribe(excerpt -> {
            lines.getItems().setAll(excerpt.lines());
            show(excerpt.moment());
            // Whoever came from an alert or a chart came to read. On a new screen the lines may come before the layout.
            lines.getStyleClass().remove("first-focus");
            if (model.atChosenMoment()) {
                lines.getStyleClass().add("first-focus");
                if (Keys.usable(lines)) {
                    lines.requestFocus();
                }
            }
        });
        lines.setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.E && !key.isShortcutDown()) {
                key.consume();
                model.excerpt()
                        .getValue()
                        .errorFrom(lines.getSelectionModel().getSelectedIndex(), key.isShiftDown() ? -1 : 1)
                        .ifPresent(this::show);
            }
        });
        // A list keeps Esc for an edit that this one never has, and the key must lead back from a filled window.
        lines.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.ESCAPE) {
                key.consume();
                fireEvent(key.copyFor(this, this));
            }
        });
        lines.setContextMenu(new ContextMenu(
                menuItem("Copy these lines", () -> Widgets.copy(String.join("\n", lines.getItems())))));
        ObservableValue<@Nullable SubmissionId> owner =
                model.summary().map(DeploymentSummary::owner).map(SubmissionState::id);
        getChildren()
                .addAll(
                        styled(
                                bar(
                                        label(model.logCaption(), "muted"),
                                        spacer(),
                                        button("Latest", Icon.DOWN, model::showLatestLog, Styles.FLAT),
                                        shownWhen(
                                                owner.map(_ -> true).orElse(false),
                                                button(
                                                        "The whole log",
                                                        Icon.MODEL,
                                                        () -> navigation.open(requireNonNull(owner.getValue())),
                                                        Styles.FLAT)),
                                        Fillable.toggle(KeyCode.L, "the log")),
                                "log-tools"),
                        growing(named("Log", lines)));
    }

    private void show(int line) {
        lines.getSelectionModel().select(line);
        lines.scrollTo(Math.max(0, line - LEAD));
    }
}
