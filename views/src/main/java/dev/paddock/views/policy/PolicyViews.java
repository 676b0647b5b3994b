package dev.paddock.views.policy;

import dev.paddock.services.Services;
import dev.paddock.views.context.ViewContext;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import org.jspecify.annotations.Nullable;

/** Joins this package's views with their view models, and those with their services. */
public record PolicyViews(ViewContext context, Services services) {
    public Node policy(ObservableValue<@Nullable String> target, ObservableValue<Boolean> showing) {
        return new PolicyView(new PolicyViewModel(context, services.manager(), target, showing));
    }
}
