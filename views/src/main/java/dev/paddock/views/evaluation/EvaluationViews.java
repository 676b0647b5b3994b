package dev.paddock.views.evaluation;

import dev.paddock.model.submission.SubmissionState;
import dev.paddock.services.Services;
import dev.paddock.views.context.ViewContext;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import org.jspecify.annotations.Nullable;

/** Joins this package's views with their view models, and those with their services. */
public record EvaluationViews(ViewContext context, Services services) {
    public Node safety(ObservableValue<@Nullable SubmissionState> state, Runnable openEvaluators) {
        return new SafetyView(
                new SafetyViewModel(context, services.evaluations(), services.evaluators(), services.actions(), state),
                openEvaluators);
    }

    public Node evaluators(ObservableValue<Boolean> showing) {
        return new EvaluatorsView(new EvaluatorsViewModel(context, services.evaluators(), showing));
    }
}
