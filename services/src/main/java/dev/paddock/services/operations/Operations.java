package dev.paddock.services.operations;

import dev.paddock.services.rating.Ratings;
import dev.paddock.services.serving.Models;
import dev.paddock.services.store.Store;
import dev.paddock.services.targets.Targets;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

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
        DeploymentManager manager,
        Team team,
        Tokens tokens,
        Remote remote,
        Storage storage) {
    /** @param kubeconfig this computer's, in place of those that the targets name; null for none */
    public static Operations on(
            Store store, Targets targets, String actor, Map<String, String> environment, @Nullable Path kubeconfig) {

        var models = new Models(store, targets);
        var ratings = new Ratings(store);
        var queries = new Queries(store);
        var evaluations = new Evaluations(store, ratings, actor);
        var arena = new Arena(models, ratings, actor);
        return new Operations(
                queries,
                new Submitter(store, targets, actor),
                new Actions(store, targets, actor),
                new Requests(models),
                new Profiles(store, targets, actor),
                new Exports(store, queries, evaluations),
                new Preferences(store),
                new TargetSetup(store, targets, actor, environment, kubeconfig),
                new Clusters(store, targets, actor),
                new PageImports(store, actor),
                new BattleImports(store, ratings, actor),
                arena,
                new Leaderboards(store, ratings, actor),
                evaluations,
                new EvaluatorSetup(models, actor),
                new DeploymentManager(store, targets, ratings, actor),
                new Team(store),
                new Tokens(store, targets, actor),
                new Remote(store, targets, arena),
                new Storage(store, actor));
    }
}
