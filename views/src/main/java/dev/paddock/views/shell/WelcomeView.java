package dev.paddock.views.shell;

import static dev.paddock.views.widgets.Widgets.bar;
import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.enabledWhen;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;
import static dev.paddock.views.widgets.Widgets.wrapped;

import atlantafx.base.theme.Styles;
import dev.paddock.services.submission.Submitter;
import dev.paddock.styles.Icon;
import dev.paddock.views.widgets.Placeholder;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;

/** What an empty workspace shows in place of the overview and the table. */
final class WelcomeView {
    private WelcomeView() {}

    static Node create(ShellViewModel model) {
        ObservableValue<Boolean> free = model.starting().not();
        return styled(
                Placeholder.message(
                        Icon.MODEL,
                        "Deploy your first model",
                        label(
                                "From a repository name to a running, stress-checked server, and back to freed resources."),
                        bar(
                                withId(
                                        "starter",
                                        enabledWhen(
                                                free,
                                                button(
                                                        "Deploy SmolLM2-135M on this computer",
                                                        Icon.START,
                                                        model::deployStarter,
                                                        Styles.ACCENT))),
                                button("Choose another model…", null, model::newSubmission)),
                        wrapped(label(
                                Submitter.STARTER_MODEL + " is a download of about 270 MB and needs no GPU.", "muted")),
                        bar(
                                withId(
                                        "watch-namespace",
                                        button(
                                                "Watch a namespace…",
                                                Icon.WATCH,
                                                model.monitoring.watches::watchNamespace)),
                                withId("watch-url", button("Watch a URL…", null, model.monitoring.watches::watchUrl)),
                                button("Add a cluster…", null, model::addCluster),
                                button("Import pages…", null, model.pages::chooseFiles),
                                withId(
                                        "sample",
                                        enabledWhen(
                                                free,
                                                button("Look around with sample data", null, model::openSample))))),
                "welcome");
    }
}
