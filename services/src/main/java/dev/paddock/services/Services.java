package dev.paddock.services;

import dev.paddock.model.evaluation.Role;
import dev.paddock.services.access.ApiSubmissions;
import dev.paddock.services.access.Tokens;
import dev.paddock.services.db.Store;
import dev.paddock.services.endpoint.Endpoints;
import dev.paddock.services.endpoint.GatewayRoutes;
import dev.paddock.services.endpoint.Rollouts;
import dev.paddock.services.engine.Engines;
import dev.paddock.services.evaluation.BattleStage;
import dev.paddock.services.evaluation.Evaluations;
import dev.paddock.services.evaluation.EvaluatorSetup;
import dev.paddock.services.evaluation.EvaluatorTable;
import dev.paddock.services.evaluation.SafetyStage;
import dev.paddock.services.history.History;
import dev.paddock.services.load.LoadExports;
import dev.paddock.services.load.LoadTests;
import dev.paddock.services.load.ProfileStage;
import dev.paddock.services.load.Profiles;
import dev.paddock.services.load.RoundStage;
import dev.paddock.services.load.StressRounds;
import dev.paddock.services.load.StressStage;
import dev.paddock.services.logs.Logs;
import dev.paddock.services.monitoring.Costs;
import dev.paddock.services.monitoring.Fleet;
import dev.paddock.services.monitoring.HealthChecks;
import dev.paddock.services.monitoring.MetricHistories;
import dev.paddock.services.monitoring.ReplicaRestarts;
import dev.paddock.services.monitoring.Watches;
import dev.paddock.services.monitoring.alerts.Alerts;
import dev.paddock.services.overview.Handovers;
import dev.paddock.services.overview.Overviews;
import dev.paddock.services.overview.UnattendedWork;
import dev.paddock.services.pages.PageImports;
import dev.paddock.services.policy.DeploymentManager;
import dev.paddock.services.rating.ApiVotes;
import dev.paddock.services.rating.Arena;
import dev.paddock.services.rating.BattleImports;
import dev.paddock.services.rating.Leaderboards;
import dev.paddock.services.rating.Ratings;
import dev.paddock.services.sizing.Sizes;
import dev.paddock.services.submission.Actions;
import dev.paddock.services.submission.Annotations;
import dev.paddock.services.submission.Chat;
import dev.paddock.services.submission.FollowUp;
import dev.paddock.services.submission.Models;
import dev.paddock.services.submission.Resubmissions;
import dev.paddock.services.submission.SubmissionPipelines;
import dev.paddock.services.submission.Submissions;
import dev.paddock.services.submission.Submitter;
import dev.paddock.services.submission.export.SubmissionExports;
import dev.paddock.services.sweep.Sweeps;
import dev.paddock.services.targets.Targets;
import dev.paddock.services.targets.setup.Clusters;
import dev.paddock.services.targets.setup.TargetChecks;
import dev.paddock.services.targets.setup.TargetForms;
import dev.paddock.services.targets.setup.TargetSetup;
import dev.paddock.services.workspace.Preferences;
import dev.paddock.services.workspace.SettingsFile;
import dev.paddock.services.workspace.Storage;
import dev.paddock.services.workspace.Workspace;
import java.util.List;
import java.util.Map;

/**
 * Every feature's services on one workspace, acting in one user's name. Only the wiring of the window, the commands and
 * the API sees them all. Every call to one may wait on the disk or the network.
 *
 * @param pipelines what an engine runs
 */
public record Services(
        Submissions submissions,
        Submitter submitter,
        Resubmissions resubmissions,
        Sizes sizes,
        Sweeps sweeps,
        Endpoints endpoints,
        Rollouts rollouts,
        GatewayRoutes gateways,
        Actions actions,
        Annotations annotations,
        Chat chat,
        SubmissionExports exports,
        Logs logs,
        History history,
        StressRounds rounds,
        LoadTests loadTests,
        Profiles profiles,
        LoadExports loadExports,
        Preferences preferences,
        TargetSetup targets,
        TargetChecks targetChecks,
        Clusters clusters,
        PageImports pages,
        BattleImports imports,
        Arena arena,
        Leaderboards leaderboards,
        ApiVotes apiVotes,
        Evaluations evaluations,
        EvaluatorSetup evaluators,
        DeploymentManager manager,
        Engines engines,
        UnattendedWork unattended,
        HealthChecks health,
        Fleet fleet,
        MetricHistories metrics,
        Watches watches,
        ReplicaRestarts restarts,
        Alerts alerts,
        Costs costs,
        Tokens tokens,
        ApiSubmissions apiSubmissions,
        Storage storage,
        Overviews overviews,
        Handovers handovers,
        SettingsFile settings,
        SubmissionPipelines pipelines) {

    public static Services on(
            Store store, Targets targets, String actor, Map<String, String> environment, Workspace workspace) {
        var unattended = new UnattendedWork(store);
        var submitter = new Submitter(store, targets, actor);
        var clusters = new Clusters(store, targets, actor);
        var models = new Models(store, targets, () -> store.read(tx -> new EvaluatorTable(tx).find(Role.REWARD)));
        var ratings = new Ratings(store);
        var evaluations = new Evaluations(models, ratings, actor);
        var arena = new Arena(models, ratings, actor);
        var fleet = new Fleet(store, targets);
        var gateways = new GatewayRoutes(store, targets);
        var watches = new Watches(store, targets, actor);
        var setup = new TargetSetup(
                store,
                targets,
                actor,
                new TargetForms(store, environment, workspace.kubeconfig().orElse(null)));
        var endpoints = new Endpoints(store, targets, gateways, actor);
        var alerts = new Alerts(store, actor);
        var overviews = new Overviews(store, unattended, clusters, actor);
        return new Services(
                new Submissions(store),
                submitter,
                new Resubmissions(store, targets, submitter),
                new Sizes(targets),
                new Sweeps(store, targets, ratings, actor),
                endpoints,
                new Rollouts(models, ratings),
                gateways,
                new Actions(store, targets, actor),
                new Annotations(store, actor),
                new Chat(models),
                new SubmissionExports(store, evaluations),
                new Logs(store),
                new History(store),
                new StressRounds(store),
                new LoadTests(models, watches, actor),
                new Profiles(models, actor),
                new LoadExports(store),
                new Preferences(store),
                setup,
                new TargetChecks(store, targets, setup, clusters),
                clusters,
                new PageImports(store, actor),
                new BattleImports(store, ratings, actor),
                arena,
                new Leaderboards(store, ratings, actor),
                new ApiVotes(store, arena),
                evaluations,
                new EvaluatorSetup(models, actor),
                new DeploymentManager(store, targets, ratings, actor),
                new Engines(store),
                unattended,
                new HealthChecks(store, targets),
                fleet,
                new MetricHistories(fleet),
                watches,
                new ReplicaRestarts(store, targets, actor),
                alerts,
                new Costs(fleet, actor),
                new Tokens(store, targets, actor),
                new ApiSubmissions(store, targets),
                new Storage(store, actor),
                overviews,
                new Handovers(store, overviews, endpoints, alerts),
                workspace.settingsFile(),
                new SubmissionPipelines(targets, new StressStage(models), followUps(models)));
    }

    /** After a deployment, they are queued in this order. */
    private static List<FollowUp> followUps(Models models) {
        return List.of(
                new SafetyStage(models), new ProfileStage(models), new BattleStage(models), new RoundStage(models));
    }
}
