package dev.paddock.views.detail;

import static dev.paddock.views.widgets.Widgets.copy;
import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.iconButton;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.readOnlyText;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;
import static dev.paddock.views.widgets.Widgets.wrapped;
import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.problem.Problem;
import dev.paddock.styles.Icon;
import dev.paddock.styles.Tone;
import javafx.application.Platform;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Why a submission failed or is stalled, what to do next, and its server's last output. */
final class ProblemBanner {
    private ProblemBanner() {}

    static Node create(DetailViewModel model) {
        ObservableValue<@Nullable Problem> problem = model.problem();
        Label cause = wrapped(label(problem.map(Problem::cause), "cause"));
        cause.setGraphic(Icon.WARNING.create());
        TextArea output = readOnlyText(problem.map(found -> String.join("\n", found.lastOutput())));
        output.setAccessibleText("Last output");
        output.setPrefRowCount(3);
        output.setMinHeight(Region.USE_PREF_SIZE);
        // The end of the output is where the cause is.
        output.textProperty().subscribe(_ -> Platform.runLater(output::end));
        Button copy = iconButton(
                "Copy the cause and the last output",
                Icon.COPY,
                () -> copy(problem.getValue() + "\n" + requireNonNullElse(output.getText(), "")));
        VBox banner = styled(
                new VBox(
                        new HBox(8, growing(new VBox(4, cause, wrapped(label(problem.map(Problem::nextStep))))), copy),
                        shownWhen(problem.map(found -> !found.lastOutput().isEmpty()), output)),
                "problem");
        model.single()
                .map(state -> state.stalledRun().isPresent() ? Tone.WARNING : Tone.DANGER)
                .orElse(Tone.DANGER)
                .subscribe(tone -> tone.applyTo(banner));
        return withId("problem", shownWhen(problem.map(_ -> true), banner));
    }
}
