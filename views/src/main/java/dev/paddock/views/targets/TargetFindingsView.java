package dev.paddock.views.targets;

import static dev.paddock.views.widgets.Widgets.bar;
import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.copyable;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.scrolling;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;
import static dev.paddock.views.widgets.Widgets.wrapped;

import dev.paddock.model.targets.Proposal;
import dev.paddock.styles.Icon;
import dev.paddock.views.context.Live;
import dev.paddock.views.widgets.Findings;
import dev.paddock.views.widgets.Placeholder;
import java.util.List;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** What a target has said of itself: the findings of a test or, before one, the settings that it suggests. */
final class TargetFindingsView extends BorderPane {
    private final TargetFormViewModel form;

    TargetFindingsView(TargetFormViewModel form) {
        this.form = form;
        styled(this, "side-panel");
        setPrefWidth(330);
        DiscoveryViewModel discovery = form.discovery();
        ObservableValue<Boolean> proposed = discovery
                .proposal()
                .map(found -> !found.settings().isEmpty() || !found.notes().isEmpty());
        Node suggested = new StackPane(
                shownWhen(proposed, scrolling(proposal())),
                shownWhen(
                        proposed.map(is -> !is),
                        orIdle(
                                discovery.asking(),
                                "Could not ask the cluster",
                                new SimpleStringProperty("Asking the cluster…"),
                                idle())));
        ObservableValue<String> testing = form.trial()
                .map(pods -> pods ? "Running trial pods. Pulling their images can take several minutes." : "Testing…");
        setCenter(new StackPane(
                shownWhen(
                        form.findings().map(checks -> !checks.isEmpty()),
                        scrolling(withId("findings", styled(Findings.of(form.findings()), "pane-padding")))),
                shownWhen(
                        form.findings().map(List::isEmpty),
                        orIdle(form.testing(), "Could not run the test", testing, suggested))));
        if (!form.isLocal()) {
            setBottom(bar(
                    withId("discover-target", button("Find settings", Icon.SEARCH, form::discover)),
                    spacer(),
                    withId("trial-target", button("Test with pods", Icon.START, form::testWithPods))));
        }
    }

    private Node orIdle(Live<?> work, String failure, ObservableValue<String> doing, Node idle) {
        return new StackPane(
                shownWhen(
                        work.loading(),
                        Placeholder.message(
                                Icon.RUNNING, "Under way", label(doing), button("Cancel", null, form::cancelTest))),
                shownWhen(work.loading().not(), Placeholder.of(work, failure, idle)));
    }

    private Node idle() {
        return Placeholder.message(
                Icon.TEST,
                "Not tested yet",
                label(
                        form.isLocal()
                                ? "Test checks the disk and the runtimes."
                                : (form.savedName() == null
                                                ? "Choose a context, and the cluster is asked for its settings. "
                                                : "")
                                        + "Test tries the connection, permissions, serving, GPUs and S3 with the values as they are typed. It creates the bucket if that is missing."));
    }

    private Node proposal() {
        VBox list = withId("proposal", styled(new VBox(), "findings", "pane-padding"));
        form.discovery().proposal().subscribe(found -> {
            list.getChildren().setAll(label("Found in the cluster", "section-title"));
            found.notes().forEach(note -> list.getChildren().add(wrapped(label(note))));
            found.settings().forEach(setting -> list.getChildren().add(setting(setting)));
        });
        return list;
    }

    private Node setting(Proposal.Setting setting) {
        var box = new VBox(
                1,
                copyable(wrapped(label(setting.field().formField().title() + ": " + setting.value(), "stage-title"))),
                wrapped(label(setting.reason(), "muted")));
        for (String alternative : setting.alternatives()) {
            var link = new Hyperlink("Use " + alternative);
            link.setMnemonicParsing(false);
            link.setOnAction(_ -> form.discovery().choose(setting.field(), alternative));
            box.getChildren().add(link);
        }
        return box;
    }
}
