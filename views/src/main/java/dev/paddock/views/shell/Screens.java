package dev.paddock.views.shell;

import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.lazyTab;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.tabs;
import static java.util.Objects.requireNonNull;

import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.services.Services;
import dev.paddock.views.context.Once;
import dev.paddock.views.context.ViewContext;
import dev.paddock.views.deployment.ManifestView;
import dev.paddock.views.deployment.ManifestViewModel;
import dev.paddock.views.evaluation.EvaluatorsView;
import dev.paddock.views.evaluation.EvaluatorsViewModel;
import dev.paddock.views.evaluation.JudgeViewModel;
import dev.paddock.views.evaluation.SafetyView;
import dev.paddock.views.evaluation.SafetyViewModel;
import dev.paddock.views.history.ActivityView;
import dev.paddock.views.history.ActivityViewModel;
import dev.paddock.views.history.HistoryView;
import dev.paddock.views.history.HistoryViewModel;
import dev.paddock.views.load.CompareView;
import dev.paddock.views.load.LoadView;
import dev.paddock.views.load.ProfileView;
import dev.paddock.views.load.ProfileViewModel;
import dev.paddock.views.load.StressView;
import dev.paddock.views.load.StressViewModel;
import dev.paddock.views.logs.LogView;
import dev.paddock.views.logs.LogViewModel;
import dev.paddock.views.overview.OverviewView;
import dev.paddock.views.policy.PolicyView;
import dev.paddock.views.policy.PolicyViewModel;
import dev.paddock.views.rating.ArenaView;
import dev.paddock.views.rating.ArenaViewModel;
import dev.paddock.views.rating.ImportsViewModel;
import dev.paddock.views.rating.LeaderboardView;
import dev.paddock.views.rating.LeaderboardViewModel;
import dev.paddock.views.rating.StandingViewModel;
import dev.paddock.views.submission.ChatView;
import dev.paddock.views.submission.ChatViewModel;
import dev.paddock.views.submission.ConfigurationView;
import dev.paddock.views.submission.ConfigurationViewModel;
import dev.paddock.views.submission.DetailView;
import dev.paddock.views.submission.SubmissionsView;
import dev.paddock.views.targets.ClusterView;
import dev.paddock.views.targets.ClusterViewModel;
import dev.paddock.views.targets.SettingsView;
import dev.paddock.views.workspace.WorkspaceView;
import dev.paddock.views.workspace.WorkspaceViewModel;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TabPane;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** Shows one screen at a time. Each screen and tab is made, with its view model, when it is first opened. */
final class Screens extends StackPane {
    private static final String TABLE_SHARE = "submissions.split";

    private final ShellViewModel model;
    private final ViewContext context;
    private final Services services;
    private final Map<Screen, Node> made = new EnumMap<>(Screen.class);
    private final Supplier<SubmissionsView> table;

    Screens(ShellViewModel model, Commands commands) {
        this.model = model;
        this.context = model.context;
        this.services = model.services;
        table = new Once<>(() -> new SubmissionsView(model.submissions, commands.contextItems()));
        setMinSize(0, 0);
        ObservableValue<Boolean> welcome = model.screen.flatMap(screen -> model.submissions
                .workspaceEmpty()
                .map(empty -> empty && (screen == Screen.OVERVIEW || screen == Screen.SUBMISSIONS)));
        Node greeting = shownWhen(welcome, WelcomeView.create(model));
        getChildren().add(greeting);
        model.screen.subscribe(shown -> made.computeIfAbsent(shown, screen -> {
            Node node = make(screen);
            // Kept in the layout while hidden, or a divider would lose its place.
            node.visibleProperty()
                    .bind(model.screen
                            .isEqualTo(screen)
                            .and(greeting.visibleProperty().not()));
            getChildren().add(node);
            return node;
        }));
    }

    /** Gives the focus to what the keys most likely mean. */
    void focus() {
        if (model.screen.get() == Screen.SUBMISSIONS
                && !model.submissions.workspaceEmpty().get()) {
            // A split pane takes its items in only once it has its skin.
            applyCss();
            table.get().focusTable();
        } else {
            requestFocus();
        }
    }

    /** On a screen with no search field of its own, it means the submissions'. */
    void focusFilter() {
        if (searchField() == null) {
            model.screen.set(Screen.SUBMISSIONS);
        }
        Optional.ofNullable(searchField()).ifPresent(Node::requestFocus);
    }

    private @Nullable Node searchField() {
        return model.screen.get() == Screen.SUBMISSIONS
                ? table.get().lookup(".search")
                : requireNonNull(made.get(model.screen.get())).lookup(".search");
    }

    private Node make(Screen screen) {
        ObservableValue<Boolean> showing = model.showing(screen);
        return switch (screen) {
            case OVERVIEW -> new OverviewView(model.overview);
            case SUBMISSIONS -> submissions();
            case LEADERBOARD -> {
                var board = new LeaderboardViewModel(context, services.leaderboards(), showing);
                yield new LeaderboardView(
                        board,
                        new StandingViewModel(context, services.leaderboards(), board),
                        new ImportsViewModel(context, services.imports(), showing, board.pool()::set),
                        model::open,
                        () -> model.screen.set(Screen.ARENA));
            }
            case ARENA ->
                new ArenaView(
                        new ArenaViewModel(context, services.arena()),
                        new JudgeViewModel(context, services.evaluations(), services.actions(), showing),
                        this::openEvaluators);
            case LOAD -> new LoadView(model.load.get());
            case COMPARE -> new CompareView(model.compare.get());
            case CLUSTER ->
                new ClusterView(
                        new ClusterViewModel(context, services.clusters(), model.targets.current(), showing),
                        model.targets,
                        model::open,
                        model::addCluster);
            case ACTIVITY ->
                new ActivityView(
                        new ActivityViewModel(context, services.history(), showing), model.engines, model::open);
            case SETTINGS -> settings(showing);
        };
    }

    private Node submissions() {
        var below = new StackPane();
        var split = new SplitPane(table.get(), below);
        // The table is drawn first, and the slower half once there is something to show in it.
        model.detail.states().subscribe(states -> {
            if (!states.isEmpty()) {
                Platform.runLater(() -> {
                    if (below.getChildren().isEmpty()) {
                        below.getChildren().add(detail());
                    }
                });
            }
        });
        split.setOrientation(Orientation.VERTICAL);
        split.setDividerPositions(context.remembered().number(TABLE_SHARE, 0.3));
        // Layout moves the divider too, and only the user's choice is to be kept.
        split.addEventFilter(
                MouseEvent.MOUSE_RELEASED, _ -> context.remembered().set(TABLE_SHARE, split.getDividerPositions()[0]));
        return split;
    }

    private Node detail() {
        ObservableValue<@Nullable SubmissionState> state = model.detail.single();
        ObservableValue<@Nullable SubmissionId> id = state.map(SubmissionState::id);
        var stress = new Once<>(() -> new StressViewModel(context, services.loadTests(), services.rounds(), state));
        return new DetailView(
                model.detail,
                model.actions,
                model.exports,
                context.nowWhile(model.showing(Screen.SUBMISSIONS)),
                tabs(
                        lazyTab(
                                "Logs",
                                () -> new HBox(
                                        growing(new LogView(new LogViewModel(
                                                context, services.logs(), services.submissions(), state))),
                                        StressView.glance(stress.get()))),
                        lazyTab(
                                "Stress",
                                () -> new StressView(stress.get(), model::loadTestSelected, model::compareSelected)),
                        lazyTab(
                                "Safety",
                                () -> new SafetyView(
                                        new SafetyViewModel(
                                                context,
                                                services.evaluations(),
                                                services.evaluators(),
                                                services.actions(),
                                                state),
                                        this::openEvaluators)),
                        lazyTab(
                                "Profile",
                                () -> new ProfileView(
                                        new ProfileViewModel(context, services.profiles(), services.actions(), state))),
                        lazyTab(
                                "Configuration",
                                () -> new ConfigurationView(new ConfigurationViewModel(context, state))),
                        lazyTab(
                                "Manifest",
                                () -> new ManifestView(new ManifestViewModel(
                                        context, services.submitter(), services.submissions(), id))),
                        lazyTab("Chat", () -> new ChatView(new ChatViewModel(context, services.chat(), state))),
                        lazyTab(
                                "History",
                                () -> new HistoryView(new HistoryViewModel(context, services.history(), id)))),
                model::compareSelected);
    }

    private Node settings(ObservableValue<Boolean> showing) {
        TabPane pages = tabs();
        for (SettingsPage page : SettingsPage.values()) {
            pages.getTabs().add(lazyTab(page.title, () -> switch (page) {
                case TARGETS -> new SettingsView(model.settings.get());
                case EVALUATORS -> new EvaluatorsView(new EvaluatorsViewModel(context, services.evaluators(), showing));
                case POLICY ->
                    new PolicyView(new PolicyViewModel(
                            context,
                            services.manager(),
                            model.targets.currentName(),
                            model.screen.isEqualTo(Screen.SETTINGS).and(model.settingsPage.isEqualTo(page))));
                case WORKSPACE ->
                    new WorkspaceView(new WorkspaceViewModel(
                            context, services.settings(), services.storage(), services.leaderboards()));
            }));
        }
        List<SettingsPage> order = List.of(SettingsPage.values());
        model.settingsPage.subscribe(page -> pages.getSelectionModel().select(order.indexOf(page)));
        pages.getSelectionModel()
                .selectedIndexProperty()
                .subscribe((_, index) -> model.settingsPage.set(order.get(index.intValue())));
        return pages;
    }

    private void openEvaluators() {
        model.openSettings(SettingsPage.EVALUATORS);
    }
}
