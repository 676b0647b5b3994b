package dev.paddock.services;

import dev.paddock.services.access.ApiAccess;
import dev.paddock.services.access.Tokens;
import dev.paddock.services.db.Store;
import dev.paddock.services.evaluation.Evaluations;
import dev.paddock.services.evaluation.EvaluatorSetup;
import dev.paddock.services.load.Profiles;
import dev.paddock.services.overview.Overviews;
import dev.paddock.services.overview.Team;
import dev.paddock.services.pages.PageImports;
import dev.paddock.services.policy.DeploymentManager;
import dev.paddock.services.rating.Arena;
import dev.paddock.services.rating.BattleImports;
import dev.paddock.services.rating.Leaderboards;
import dev.paddock.services.rating.Ratings;
import dev.paddock.services.submission.Actions;
import dev.paddock.services.submission.Models;
import dev.paddock.services.submission.Queries;
import dev.paddock.services.submission.Requests;
import dev.paddock.services.submission.Resubmissions;
import dev.paddock.services.submission.Submitter;
import dev.paddock.services.submission.export.Exports;
import dev.paddock.services.targets.Targets;
import dev.paddock.services.targets.setup.Clusters;
import dev.paddock.services.targets.setup.TargetChecks;
import dev.paddock.services.targets.setup.TargetSetup;
import dev.paddock.services.workspace.Preferences;
import dev.paddock.services.workspace.SettingsFile;
import dev.paddock.services.workspace.Storage;
import dev.paddock.services.workspace.Workspace;
import java.util.Map;

/** The operations on one workspace, acting in one user's name. Every call may wait on the disk or the network. */
public record Operations(
        Queries queries,
        Submitter submitter,
        Resubmissions resubmissions,
        Actions actions,
        Requests requests,
        Profiles profiles,
        Exports exports,
        Preferences preferences,
        TargetSetup targets,
        TargetChecks targetChecks,
        Clusters clusters,
        PageImports pages,
        BattleImports imports,
        Arena arena,
        Leaderboards leaderboards,
        Evaluations evaluations,
        EvaluatorSetup evaluators,
        DeploymentManager manager,
        Team team,
        Tokens tokens,
        ApiAccess access,
        Storage storage,
        Overviews overviews,
        SettingsFile settings) {

    public static Operations on(
            Store store, Targets targets, String actor, Map<String, String> environment, Workspace workspace) {
        var team = new Team(store);
        var submitter = new Submitter(store, targets, actor);
        var clusters = new Clusters(store, targets, actor);

        var models = new Models(store, targets);
        var ratings = new Ratings(store);
        var queries = new Queries(store);
        var evaluations = new Evaluations(store, ratings, actor);
        var arena = new Arena(models, ratings, actor);
        var setup = new TargetSetup(
                store, targets, actor, environment, workspace.kubeconfig().orElse(null));
        return new Operations(
                queries,
                submitter,
                new Resubmissions(store, targets, submitter),
                new Actions(store, targets, actor),
                new Requests(models),
                new Profiles(store, targets, actor),
                new Exports(store, queries, evaluations),
                new Preferences(store),
                setup,
                new TargetChecks(store, targets, setup, clusters),
                clusters,
                new PageImports(store, actor),
                new BattleImports(store, ratings, actor),
                arena,
                new Leaderboards(store, ratings, actor),
                evaluations,
                new EvaluatorSetup(models, actor),
                new DeploymentManager(store, targets, ratings, actor),
                team,
                new Tokens(store, targets, actor),
                new ApiAccess(store, targets, arena),
                new Storage(store, actor),
                new Overviews(store, team, clusters),
                workspace.settingsFile());
    }
}
