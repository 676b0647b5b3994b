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
import dev.paddock.views.deployment.DeploymentViews;
import dev.paddock.views.endpoint.EndpointsView;
import dev.paddock.views.evaluation.EvaluationViews;
import dev.paddock.views.history.HistoryViews;
import dev.paddock.views.load.LoadViews;
import dev.paddock.views.logs.LogViews;
import dev.paddock.views.overview.OverviewView;
import dev.paddock.views.policy.PolicyViews;
import dev.paddock.views.rating.RatingViews;
import dev.paddock.views.submission.DetailView;
import dev.paddock.views.submission.SubmissionViews;
import dev.paddock.views.submission.SubmissionsView;
import dev.paddock.views.sweep.SweepsView;
import dev.paddock.views.targets.TargetViews;
import dev.paddock.views.workspace.WorkspaceViews;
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
                .flatMap(empty -> model.overview
                        .blank()
                        .map(blank ->
                                empty && (screen == Screen.SUBMISSIONS || (screen == Screen.OVERVIEW && blank)))));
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
            case OVERVIEW -> new OverviewView(model.overview, model.monitoring.brief());
            case SERVING -> model.monitoring.deployments();
            case ALERTS -> model.monitoring.alerts(model.targets.names());
            case COST -> model.monitoring.cost(showing);
            case ENDPOINTS -> new EndpointsView(model.endpoints.get().model(), model.endpoints.get(), model::open);
            case SUBMISSIONS -> submissions();
            case LEADERBOARD ->
                new RatingViews(context, services)
                        .leaderboard(showing, model::open, () -> model.screen.set(Screen.ARENA));
            case ARENA ->
                new RatingViews(context, services)
                        .arena(showing, model.contestants, model.dialogs, this::openEvaluators);
            case LOAD -> new LoadViews(context, services).loadTest(model.load.get());
            case COMPARE -> new LoadViews(context, services).compare(model.compare.get());
            case SWEEPS -> new SweepsView(model.sweeps.get(), model::open, model::compare, model::battle);
            case CLUSTER ->
                new TargetViews(context, services).cluster(model.targets, showing, model::open, model::addCluster);
            case ACTIVITY -> new HistoryViews(context, services).activity(showing, model.engines, model::open);
            case SETTINGS -> settings(showing);
        };
    }

    private Node submissions() {
        var below = new StackPane();
        var split = new SplitPane(table.get(), below);
        // The table is drawn first, and the slower half once its first read has something to show.
        model.detail
                .live()
                .loading()
                .flatMap(loading -> model.detail.states().map(states -> !loading && !states.isEmpty()))
                .subscribe(ready -> {
                    if (ready) {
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
        var load = new LoadViews(context, services);
        var submission = new SubmissionViews(context, services);
        LoadViews.Stress stress = load.stress(state, model::loadTestSelected, model::compareSelected);
        return new DetailView(
                model.detail,
                model.actions,
                model.exports,
                context.nowWhile(model.showing(Screen.SUBMISSIONS)),
                tabs(
                        lazyTab(
                                "Logs",
                                () -> new HBox(
                                        growing(new LogViews(context, services).log(state)),
                                        stress.glance().get())),
                        lazyTab("Stress", stress.tab()),
                        lazyTab(
                                "Safety",
                                () -> new EvaluationViews(context, services).safety(state, this::openEvaluators)),
                        lazyTab("Profile", () -> load.profile(state)),
                        lazyTab("Configuration", () -> submission.configuration(state)),
                        lazyTab("Manifest", () -> new DeploymentViews(context, services).manifest(id)),
                        lazyTab("Chat", () -> submission.chat(state, model::resubmitSharing)),
                        lazyTab("History", () -> new HistoryViews(context, services).history(id))),
                model::compareSelected);
    }

    private Node settings(ObservableValue<Boolean> showing) {
        TabPane pages = tabs();
        for (SettingsPage page : SettingsPage.values()) {
            pages.getTabs().add(lazyTab(page.title, () -> switch (page) {
                case TARGETS -> new TargetViews(context, services).settings(model.settings.get());
                case EVALUATORS -> new EvaluationViews(context, services).evaluators(showing);
                case POLICY ->
                    new PolicyViews(context, services)
                            .policy(
                                    model.targets.currentName(),
                                    model.screen.isEqualTo(Screen.SETTINGS).and(model.settingsPage.isEqualTo(page)));
                case WORKSPACE -> new WorkspaceViews(context, services).settings();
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
