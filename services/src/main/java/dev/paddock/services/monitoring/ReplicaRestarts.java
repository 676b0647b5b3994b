package dev.paddock.services.monitoring;

import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.history.Event;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.text.Sentences;
import dev.paddock.services.db.Store;
import dev.paddock.services.history.EventTable;
import dev.paddock.services.submission.Models;
import dev.paddock.services.targets.Targets;

/** Replaces one replica of an owned deployment, as for a hang. */
public record ReplicaRestarts(Store store, Targets targets, String actor) {
    public void restart(DeploymentKey key, String replica, String reason) {
        SubmissionState state = store.read(tx -> Fleet.owner(tx, key))
                .orElseThrow(
                        () -> new BadInputException(key.name() + " is only watched, and Paddock never changes it."));
        Models.requireWorkable(state);
        store.requireWritable();
        targets.cluster(key.target()).restart(key.name(), replica);
        store.update(tx -> new EventTable(tx)
                .add(
                        state.id(),
                        key.target(),
                        actor,
                        Event.other("replica restarted"),
                        replica + Sentences.because(reason)));
    }
}
