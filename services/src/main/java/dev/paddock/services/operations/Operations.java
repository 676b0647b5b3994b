package dev.paddock.services.operations;

import dev.paddock.services.store.Store;
import dev.paddock.services.targets.Targets;
import java.util.Map;

/** The operations on one workspace, acting in one user's name. Every call may wait on the disk or the network. */
public record Operations(
        Queries queries,
        Submitter submitter,
        Actions actions,
        Requests requests,
        Exports exports,
        Preferences preferences,
        TargetSetup targets,
        Clusters clusters) {
    public static Operations on(Store store, Targets targets, String actor, Map<String, String> environment) {
        return new Operations(
                new Queries(store),
                new Submitter(store, targets, actor),
                new Actions(store, targets, actor),
                new Requests(store, targets),
                new Exports(store),
                new Preferences(store),
                new TargetSetup(store, targets, actor, environment),
                new Clusters(store, targets));
    }
}
