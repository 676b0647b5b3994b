package dev.paddock.services.weights;

import dev.paddock.model.deployment.Deployment;
import dev.paddock.model.subject.DeploymentName;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.weights.Weights;
import dev.paddock.model.weights.WeightsPlan;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.deployment.DeploymentTable;
import dev.paddock.services.targets.TargetTable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Records of prepared weights. Deployments refer to them. */
public record WeightsTable(Transaction tx) {
    private record Row(String id, String plan, String jobName) {}

    /** Makes a submission's deployment refer to the plan's weights. False, with nothing changed, while they are being deleted. */
    public boolean refer(Submission submission, WeightsPlan plan) {
        String id = plan.idOn(submission.target());
        new TargetTable(tx).preventChanges(submission.target());
        lock(id);
        // The newest plan wins: the same files may since have moved to another folder.
        int rows = tx.sql()
                .execute(
                        """
                INSERT INTO weights (id, target, source, plan, job_name, deleting) VALUES (?, ?, ?, ?, ?, FALSE)
                ON CONFLICT (id) DO UPDATE SET source = excluded.source, plan = excluded.plan WHERE NOT weights.deleting""",
                        id,
                        submission.target(),
                        plan.source(),
                        StoredWeightsPlan.COLUMN.write(plan),
                        submission.spec().jobName(submission.deploymentName()));
        if (rows > 0) {
            new DeploymentTable(tx).setWeights(submission.deploymentName(), id);
        }
        return rows > 0;
    }

    /** Empty also for an imported page. */
    public Optional<Weights> of(Submission submission) {
        return Optional.ofNullable(submission.deployment())
                .flatMap(deployment -> new DeploymentTable(tx).weightsId(deployment.name()))
                .flatMap(id -> tx.sql()
                        .select("SELECT * FROM weights WHERE id = ?", id)
                        .mapTo(Row.class)
                        .findOne())
                .map(row -> new Weights(
                        row.id(), StoredWeightsPlan.COLUMN.read(row.plan(), "the weights " + row.id()), row.jobName()));
    }

    /** The name of each record's job, by the record's id. */
    public Map<String, String> jobNames() {
        return tx.sql()
                .select("SELECT id, job_name FROM weights")
                .map((row, _) -> Map.entry(row.getString(1), row.getString(2)))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    public boolean anyFrom(String target, String source) {
        return tx.sql()
                        .select("SELECT count(*) FROM weights WHERE target = ? AND source = ?", target, source)
                        .mapTo(int.class)
                        .one()
                > 0;
    }

    /** The other deployments that refer to them. In a write, none joins or leaves until the commit. */
    public List<Deployment> sharers(Weights weights, DeploymentName user) {
        lock(weights.id());
        return new DeploymentTable(tx)
                .using(weights.id()).stream()
                        .filter(other -> !other.name().equals(user))
                        .toList();
    }

    /** From now on no deployment can come to refer to them. */
    void markDeleting(Weights weights) {
        tx.sql().execute("UPDATE weights SET deleting = TRUE WHERE id = ?", weights.id());
    }

    /** Drops a deployment's reference, and with the last reference the record. */
    public void release(Weights weights, DeploymentName user) {
        boolean last = sharers(weights, user).isEmpty();
        new DeploymentTable(tx).setWeights(user, null);
        if (last) {
            tx.sql().execute("DELETE FROM weights WHERE id = ?", weights.id());
        }
    }

    private void lock(String id) {
        tx.lock("weights " + id);
    }
}
