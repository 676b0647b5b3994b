package dev.paddock.services.targets.setup;

import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.targets.Inventory;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.submission.SubmissionSearch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The sample workspace has no cluster to ask, so its Cluster screen is drawn from its own made-up records. */
final class SampleInventory {
    private static final String GPU = "H100";
    private static final int GPUS_PER_NODE = 8;

    private SampleInventory() {}

    static Inventory of(Transaction tx) {
        List<Submission> holding = new SubmissionSearch(tx)
                .active().stream()
                        .filter(state -> state.gpus() > 0)
                        .map(SubmissionState::submission)
                        .toList();
        var pods = new ArrayList<>(holding.stream()
                .map(one -> new Inventory.Holder(
                        "models",
                        one.deploymentName() + "-predictor-0",
                        one.deploymentName().value(),
                        GPU,
                        1,
                        one.createdAt()))
                .toList());
        pods.add(new Inventory.Holder(
                "models", "reward-prod-predictor-0", null, GPU, 1, tx.now().minus(Duration.ofDays(1))));
        int nodes = pods.size() / GPUS_PER_NODE + 1;
        return new Inventory(
                List.of(new Inventory.Pool(GPU, nodes, nodes * GPUS_PER_NODE, pods.size())),
                pods,
                holding.stream()
                        .map(one -> new Inventory.Resource(
                                Inventory.Resource.Type.SERVER,
                                one.deploymentName().value(),
                                "models/" + one.deploymentName(),
                                one.notAnswering() ? "CrashLoopBackOff" : one.deployed() ? "ready" : "starting",
                                one.createdAt()))
                        .toList(),
                List.of());
    }
}
