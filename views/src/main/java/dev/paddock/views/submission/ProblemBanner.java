package dev.paddock.views.submission;

import static dev.paddock.views.widgets.Widgets.copy;
import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.iconButton;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;
import static dev.paddock.views.widgets.Widgets.wrapped;
import static java.util.Objects.requireNonNull;

import dev.paddock.model.problem.Problem;
import dev.paddock.styles.Icon;
import dev.paddock.styles.Tone;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Why a submission failed or is stalled, what to do next, and the end of its server's last output. */
final class ProblemBanner {
    private static final int OUTPUT_LINES = 3;

    private ProblemBanner() {}

    static Node create(DetailViewModel model) {
        ObservableValue<@Nullable Problem> problem = model.problem();
        Label cause = wrapped(label(problem.map(Problem::cause), "cause"));
        cause.setGraphic(Icon.WARNING.create());
        Label output = label(
                problem.map(Problem::lastOutput)
                        .map(lines -> String.join(
                                "\n", lines.subList(Math.max(0, lines.size() - OUTPUT_LINES), lines.size()))),
                "mono");
        output.setMaxWidth(Double.MAX_VALUE);
        output.setMinHeight(Region.USE_PREF_SIZE);
        Button copy = iconButton(
                "Copy the cause and the last output",
                Icon.COPY,
                () -> copy(requireNonNull(problem.getValue()).inFull()));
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
