package dev.paddock.views.workspace;

import dev.paddock.services.Services;
import dev.paddock.views.context.ViewContext;
import javafx.scene.Node;

/** Joins this package's views with their view models, and those with their services. */
public record WorkspaceViews(ViewContext context, Services services) {
    public Node settings() {
        return new WorkspaceView(
                new WorkspaceViewModel(context, services.settings(), services.storage(), services.leaderboards()));
    }
}
