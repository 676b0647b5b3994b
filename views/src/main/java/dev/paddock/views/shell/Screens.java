package dev.paddock.views.shell;

import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.styled;

import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.services.Services;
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
import dev.paddock.views.widgets.Fillable;
import dev.paddock.views.widgets.Splits;
import dev.paddock.views.widgets.Tabs;
import dev.paddock.views.workspace.WorkspaceViews;
import java.util.EnumMap;
import java.util.Map;
import javafx.application.Platform;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** Shows one screen at a time. Each screen and tab is made, with its view model, when it is first opened. */
final class Screens extends StackPane {
    private static final double DETAIL_HEIGHT = 420;

    private final ShellViewModel model;
    private final ViewContext context;
    private final Services services;
    private final Map<Screen, Node> made = new EnumMap<>(Screen.class);
    private final Commands commands;
    private final Runnable handOver;

    Screens(ShellViewModel model, Commands commands, Runnable handOver) {
        this.commands = commands;
        this.handOver = handOver;
        this.model = model;
        this.context = model.context;
        this.services = model.services;

        setMinSize(0, 0);
        ObservableValue<Boolean> welcome = model.screen.flatMap(screen -> model.submissions
                .workspaceEmpty()
                .flatMap(empty -> model.overview
                        .blank()
                        .map(blank ->
                                empty && (screen == Screen.SUBMISSIONS || (screen == Screen.OVERVIEW && blank)))));
        var greeting = shownWhen(welcome, new StackPane());
        welcome.subscribe(shown -> {
            if (shown && greeting.getChildren().isEmpty()) {
                greeting.getChildren().add(WelcomeView.create(model));
            }
        });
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

    private Node make(Screen screen) {
        ObservableValue<Boolean> showing = model.showing(screen);
        return switch (screen) {
            case OVERVIEW ->
                new OverviewView(model.overview, model.monitoring.brief(), model.monitoring.unhealthy(), handOver);
            case SERVING -> model.monitoring.deployments();
            case ALERTS -> model.monitoring.alerts(model.targets.names());
            case COST -> model.monitoring.cost(showing);
            case ENDPOINTS -> new EndpointsView(model.endpoints.get().model(), model.endpoints.get(), model::open);
            case SUBMISSIONS -> submissions();
            case LEADERBOARD ->
                new RatingViews(context, services)
                        .leaderboard(showing, model.leaderboardPage, model::open, () -> model.screen.set(Screen.ARENA));
            case ARENA ->
                new RatingViews(context, services)
                        .arena(showing, model.contestants, model.dialogs, this::openEvaluators, model.sample);
            case LOAD -> new LoadViews(context, services).loadTest(model.load.get());
            case COMPARE -> new LoadViews(context, services).compare(model.compare.get());
            case SWEEPS -> new SweepsView(model.sweeps.get(), model::open, model::compare, model::battle);
            case CLUSTER ->
                new TargetViews(context, services)
                        .cluster(model.targets, showing, model::open, model::addCluster, model.sample);
            case ACTIVITY -> new HistoryViews(context, services).activity(showing, model.engines, model::open);
            case LOG_SEARCH -> new LogViews(context, services).search(model::openLine);
            case SETTINGS -> settings(showing);
        };
    }

    private Node submissions() {
        var below = new StackPane();
        var detail = new Fillable("Submissions", below);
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
        return Splits.remembering(
                context.remembered(),
                "submissions.split",
                DETAIL_HEIGHT,
                new Fillable(
                        "Submissions",
                        new SubmissionsView(model.submissions, Menus.onSelection(commands.all()), detail::fill)),
                detail);
    }

    private Node detail() {
        ObservableValue<@Nullable SubmissionState> state = model.detail.single();
        ObservableValue<@Nullable SubmissionId> id = state.map(SubmissionState::id);
        var load = new LoadViews(context, services);
        var submission = new SubmissionViews(context, services);
        LoadViews.Stress stress = load.stress(state, model::loadTestSelected, model::compareSelected);
        var history = new HistoryViews(context, services);
        return new DetailView(
                model.detail,
                model.actions,
                model.exports,
                model.annotations,
                context.nowWhile(model.showing(Screen.SUBMISSIONS)),
                history.latestNote(id),
                Tabs.of(model.detail.page, page -> switch (page) {
                    case LOGS ->
                        new HBox(
                                growing(new LogViews(context, services).log(state, model.detail.log)),
                                stress.glance().get());
                    case STRESS -> stress.tab().get();
                    case SAFETY -> new EvaluationViews(context, services).safety(state, this::openEvaluators);
                    case PROFILE -> load.profile(state);
                    case CONFIGURATION -> submission.configuration(state);
                    case MANIFEST -> new DeploymentViews(context, services).manifest(id);
                    case CHAT -> submission.chat(state, model::resubmitSharing);
                    case HISTORY -> history.history(id);
                }),
                model::compareSelected);
    }

    private Node settings(ObservableValue<Boolean> showing) {
        return styled(
                Tabs.of(model.settingsPage, page -> switch (page) {
                    case TARGETS -> new TargetViews(context, services).settings(model.settings.get());
                    case JUDGES_AND_REWARD -> new EvaluationViews(context, services).evaluators(showing);
                    case DEPLOYMENT_MANAGER ->
                        new PolicyViews(context, services)
                                .policy(
                                        model.targets.currentName(),
                                        model.screen
                                                .isEqualTo(Screen.SETTINGS)
                                                .and(model.settingsPage.isEqualTo(page)));
                    case WORKSPACE -> new WorkspaceViews(context, services).settings();
                }),
                "first-focus");
    }

    private void openEvaluators() {
        model.openSettings(SettingsPage.JUDGES_AND_REWARD);
    }
}
