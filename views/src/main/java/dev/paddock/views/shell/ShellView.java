package dev.paddock.views.shell;

import static dev.paddock.views.widgets.Widgets.banner;
import static dev.paddock.views.widgets.Widgets.bar;
import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.iconButton;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.tabs;
import static dev.paddock.views.widgets.Widgets.withId;
import static dev.paddock.views.widgets.Widgets.wrapped;

import atlantafx.base.theme.Styles;
import dev.paddock.services.operations.Submitter;
import dev.paddock.styles.Icon;
import dev.paddock.styles.Tone;
import dev.paddock.views.activity.ActivityView;
import dev.paddock.views.arena.ArenaView;
import dev.paddock.views.chat.ChatView;
import dev.paddock.views.cluster.ClusterView;
import dev.paddock.views.compare.CompareView;
import dev.paddock.views.configuration.ConfigurationView;
import dev.paddock.views.detail.DetailView;
import dev.paddock.views.detail.ScaleView;
import dev.paddock.views.evaluators.EvaluatorsView;
import dev.paddock.views.history.HistoryView;
import dev.paddock.views.leaderboard.LeaderboardView;
import dev.paddock.views.load.LoadView;
import dev.paddock.views.logs.LogView;
import dev.paddock.views.manifest.ManifestView;
import dev.paddock.views.pages.PagesView;
import dev.paddock.views.policy.PolicyView;
import dev.paddock.views.profile.ProfileView;
import dev.paddock.views.safety.SafetyView;
import dev.paddock.views.settings.SettingsView;
import dev.paddock.views.stress.StressView;
import dev.paddock.views.submissions.SubmissionsView;
import dev.paddock.views.submit.SubmitView;
import dev.paddock.views.targets.TargetsView;
import dev.paddock.views.widgets.Placeholder;
import dev.paddock.views.widgets.Sheet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import javafx.application.Platform;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.SplitPane;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.controlsfx.control.StatusBar;

/** The window's content. */
public final class ShellView extends StackPane {
    private static final double TABLE_SHARE = 0.29;

    public ShellView(ShellViewModel model, String workspace) {
        Runnable openEvaluators = () -> model.openSettings(SettingsPage.EVALUATORS);
        var submissions = new SubmissionsView(model.submissions);
        var split = new SplitPane(
                submissions,
                new DetailView(
                        model.detail,
                        model.actions,
                        tabs(
                                new Tab(
                                        "Logs",
                                        new HBox(growing(new LogView(model.log)), StressView.glance(model.stress))),
                                new Tab(
                                        "Stress",
                                        new StressView(model.stress, model::loadTestSelected, model::compareSelected)),
                                new Tab("Safety", new SafetyView(model.safety, openEvaluators)),
                                new Tab("Profile", new ProfileView(model.profile)),
                                new Tab("Configuration", new ConfigurationView(model.configuration)),
                                new Tab("Manifest", new ManifestView(model.manifest)),
                                new Tab("Chat", new ChatView(model.chat)),
                                new Tab("History", new HistoryView(model.history))),
                        model::compareSelected));
        split.setOrientation(Orientation.VERTICAL);
        split.setDividerPositions(TABLE_SHARE);
        // Kept in the layout while hidden, or its divider would lose its place.
        split.visibleProperty().bind(model.submissions.workspaceEmpty().not());

        var status = new StatusBar();
        status.textProperty().bind(model.workload());
        var engines = withId("engines-alive", new Hyperlink());
        engines.textProperty().bind(model.engines.summary());
        engines.setOnAction(_ -> model.screen.set(Screen.ACTIVITY));
        status.getRightItems().addAll(new StackPane(engines), new StackPane(label("Workspace " + workspace)));
        Map<Screen, Node> screens = new EnumMap<>(Map.of(
                Screen.SUBMISSIONS,
                new StackPane(split, shownWhen(model.submissions.workspaceEmpty(), welcome(model))),
                Screen.LEADERBOARD,
                new LeaderboardView(
                        model.leaderboard,
                        model.standing,
                        model.imports,
                        model::open,
                        () -> model.screen.set(Screen.ARENA)),
                Screen.ARENA,
                new ArenaView(model.arena, model.judge, openEvaluators),
                Screen.LOAD,
                new LoadView(model.load),
                Screen.COMPARE,
                new CompareView(model.compare),
                Screen.CLUSTER,
                new ClusterView(model.cluster, model.targets, model::open, model::addCluster),
                Screen.ACTIVITY,
                new ActivityView(model.activity, model.engines, model::open),
                Screen.SETTINGS,
                settings(model)));
        screens.forEach((screen, node) -> node.visibleProperty().bind(model.screen.isEqualTo(screen)));
        var stack = new StackPane(screens.values().toArray(Node[]::new));
        stack.setMinSize(0, 0);
        var frame = new BorderPane(
                new VBox(
                        withId("store-outage", banner(Tone.DANGER, model.engines.outage())),
                        TargetsView.banner(model.targets),
                        growing(stack)),
                header(model),
                null,
                status,
                new Sidebar(model.screen));

        // The button that opened a dialog may be gone after it, and a key meant for it must not press its neighbour.
        Node withForm = Sheet.over(
                new StackPane(frame, new NoticesView(model.messages())),
                model.form().map(SubmitView::sheet),
                submissions::focusTable);
        model.submissions.workspaceEmpty().subscribe((_, _) -> Platform.runLater(submissions::focusTable));
        Sheet report = PagesView.sheet(model.pages);
        PagesView.acceptDrops(frame, model.pages);
        getChildren()
                .add(Sheet.over(
                        Sheet.over(
                                Sheet.over(
                                        withForm,
                                        model.pages.showing().map(shown -> shown ? report : null),
                                        submissions::focusTable),
                                model.actions.scaling().map(ScaleView::sheet),
                                submissions::focusTable),
                        model.messages().question().map(question -> QuestionView.sheet(question, model.messages())),
                        submissions::focusTable));

        // What acts on the selection first shows it.
        UnaryOperator<Runnable> onSubmissions = action -> () -> {
            model.screen.set(Screen.SUBMISSIONS);
            action.run();
        };
        var shortcuts = new HashMap<String, Runnable>(Map.of(
                "Esc",
                model.messages().notices()::clear,
                "Shortcut+N",
                model::newSubmission,
                "Shortcut+Shift+V",
                () -> PagesView.paste(model.pages),
                "Shortcut+O",
                model.pages::chooseFiles,
                "Shortcut+F",
                onSubmissions.apply(submissions::focusFilter),
                "Shortcut+R",
                onSubmissions.apply(model.actions::resubmit),
                "Shortcut+E",
                onSubmissions.apply(() -> model.actions.exportStress(false))));
        screens.keySet().forEach(screen -> shortcuts.put(screen.shortcut(), () -> model.screen.set(screen)));
        sceneProperty()
                .subscribe((_, scene) -> shortcuts.forEach((keys, action) -> scene.getAccelerators()
                        .put(KeyCombination.keyCombination(keys), () -> {
                            if (!frame.isDisabled()) {
                                action.run();
                            }
                        })));
    }

    private static Node settings(ShellViewModel model) {
        TabPane pages = tabs();
        for (SettingsPage page : SettingsPage.values()) {
            var tab = new Tab(
                    page.title,
                    switch (page) {
                        case TARGETS -> new SettingsView(model.settings);
                        case EVALUATORS -> new EvaluatorsView(model.evaluators);
                        case POLICY -> new PolicyView(model.policy);
                    });
            pages.getTabs().add(tab);
            tab.setOnSelectionChanged(_ -> {
                if (tab.isSelected()) {
                    model.settingsPage.set(page);
                }
            });
            model.settingsPage.subscribe(shown -> {
                if (shown == page) {
                    pages.getSelectionModel().select(tab);
                }
            });
        }
        return pages;
    }

    private static Node header(ShellViewModel model) {

        return styled(
                bar(
                        label("Paddock", "brand"),
                        TargetsView.chooser(model.targets),
                        spacer(),
                        PagesView.menu(model.pages),
                        withId("theme", iconButton("Switch between light and dark", Icon.THEME, model::toggleTheme)),
                        withId(
                                "new-submission",
                                button("New submission", Icon.ADD, model::newSubmission, Styles.ACCENT))),
                "header");
    }

    private static Node welcome(ShellViewModel model) {
        Button starter = withId(
                "starter",
                button("Deploy SmolLM2-135M on this computer", Icon.START, model::deployStarter, Styles.ACCENT));
        starter.disableProperty().bind(model.starterChosen());
        return styled(
                Placeholder.message(
                        Icon.MODEL,
                        "Deploy your first model",
                        label(
                                "From a repository name to a running, stress-checked server, and back to freed resources."),
                        bar(
                                starter,
                                button("Choose another model…", null, model::newSubmission),
                                button("Add a cluster…", null, model::addCluster),
                                button("Import pages…", null, model.pages::chooseFiles)),
                        wrapped(label(
                                Submitter.STARTER_MODEL + " is a download of about 270 MB and needs no GPU.",
                                "muted"))),
                "welcome");
    }
}
