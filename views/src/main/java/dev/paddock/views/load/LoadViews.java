package dev.paddock.views.load;

import dev.paddock.model.submission.SubmissionState;
import dev.paddock.services.Services;
import dev.paddock.views.context.Once;
import dev.paddock.views.context.ViewContext;
import java.util.function.Supplier;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import org.jspecify.annotations.Nullable;

/** Joins this package's views with their view models, and those with their services. */
public record LoadViews(ViewContext context, Services services) {
    /** Two views of one submission's stress rounds, which show the same round. */
    public record Stress(Supplier<Node> tab, Supplier<Node> glance) {}

    public Node loadTest(LoadViewModel model) {
        return new LoadView(model);
    }

    public Node compare(CompareViewModel model) {
        return new CompareView(model);
    }

    public Stress stress(ObservableValue<@Nullable SubmissionState> state, Runnable loadTest, Runnable compare) {
        var model = new Once<>(() -> new StressViewModel(context, services.loadTests(), services.rounds(), state));
        return new Stress(() -> new StressView(model.get(), loadTest, compare), () -> StressView.glance(model.get()));
    }

    public Node profile(ObservableValue<@Nullable SubmissionState> state) {
        return new ProfileView(new ProfileViewModel(context, services.profiles(), services.actions(), state));
    }
}
