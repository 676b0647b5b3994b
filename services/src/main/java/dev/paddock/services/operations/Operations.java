package dev.paddock.services.operations;

import dev.paddock.services.rating.Ratings;
import dev.paddock.services.serving.Models;
import dev.paddock.services.store.Store;
import dev.paddock.services.targets.Targets;
import java.util.Map;

/** The operations on one workspace, acting in one user's name. Every call may wait on the disk or the network. */
public record Operations(
        Queries queries,
        Submitter submitter,
        Actions actions,
        Requests requests,
        Profiles profiles,
        Exports exports,
        Preferences preferences,
        TargetSetup targets,
        Clusters clusters,
        PageImports pages,
        BattleImports imports,
        Arena arena,
        Leaderboards leaderboards,
        Evaluations evaluations,
        EvaluatorSetup evaluators,
        DeploymentManager manager) {
    public static Operations on(Store store, Targets targets, String actor, Map<String, String> environment) {
        var models = new Models(store, targets);
        var ratings = new Ratings(store);
        var queries = new Queries(store);
        return new Operations(
                queries,
                new Submitter(store, targets, actor),
                new Actions(store, targets, actor),
                new Requests(models),
                new Profiles(store, targets, actor),
                new Exports(store, queries),
                new Preferences(store),
                new TargetSetup(store, targets, actor, environment),
                new Clusters(store, targets),
                new PageImports(store, actor),
                new BattleImports(store, ratings, actor),
                new Arena(models, ratings, actor),
                new Leaderboards(store, ratings),
                new Evaluations(store, ratings, actor),
                new EvaluatorSetup(models),
                new DeploymentManager(store, targets, ratings));
    }
}
