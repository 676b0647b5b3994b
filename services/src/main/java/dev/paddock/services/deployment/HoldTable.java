package dev.paddock.services.deployment;

import dev.paddock.model.deployment.Deployment;
import dev.paddock.model.deployment.ServerShare;
import dev.paddock.model.subject.DeploymentName;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.subject.Topic;
import dev.paddock.services.db.Columns;
import dev.paddock.services.db.Transaction;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What each submission needs of its deployment. In a write, an answer about a deployment holds until the commit. */
public record HoldTable(Transaction tx) {
    /** The store keeps these names. */
    public enum Hold {
        SERVER,
        /** It was the last to need the server, and is removing it. No other may take the server up meanwhile. */
        RELEASING,
        /** It is inactive or has failed, and may come back. */
        WEIGHTS
    }

    private record Row(SubmissionId submission, DeploymentName deployment, Hold hold) {}

    /** In the order of joining. A submission that is torn down holds nothing. */
    public Map<SubmissionId, Hold> on(DeploymentName name) {
        tx.lock(name);
        var holds = new LinkedHashMap<SubmissionId, Hold>();
        tx.sql()
                .select("SELECT * FROM deployment_holds WHERE deployment = ? ORDER BY position", name)
                .mapTo(Row.class)
                .forEach(row -> holds.put(row.submission(), row.hold()));
        return holds;
    }

    /** One of the submissions that keep a deployment, to name in a message. */
    public SubmissionId anyOn(Deployment deployment) {
        return on(deployment.name()).keySet().stream().findFirst().orElse(deployment.createdFor());
    }

    public void set(DeploymentName name, SubmissionId id, Hold hold) {
        tx.lock(name);
        tx.sql().execute("""
   INSERT INTO deployment_holds (submission, deployment, hold, position)
   VALUES (?, ?, ?, (SELECT coalesce(max(position), 0) + 1 FROM deployment_holds WHERE deployment = ?))
   ON CONFLICT (submission) DO UPDATE SET hold = excluded.hold""", id, name, hold, name);
        if (hold == Hold.SERVER) {
            tx.sql().execute("""
    INSERT INTO server_shares (deployment, submission, starts_at) SELECT ?, ?, ?
    WHERE NOT EXISTS (SELECT 1 FROM server_shares WHERE deployment = ? AND submission = ? AND ends_at IS NULL)""", name, id, tx.now(), name, id);
        } else if (hold == Hold.WEIGHTS) {
            tx.sql()
                    .execute(
                            "UPDATE server_shares SET ends_at = ? WHERE deployment = ? AND submission = ? AND ends_at IS NULL",
                            tx.now(),
                            name,
                            id);
        }
        announce(name);
    }

    /** For a submission that no longer holds the server, and will never come back. */
    public void drop(DeploymentName name, SubmissionId id) {
        tx.lock(name);
        tx.sql().execute("DELETE FROM deployment_holds WHERE submission = ?", id);
    }

    /** The times at which submissions have used its server. */
    public List<ServerShare> shares(DeploymentName name) {
        return tx.sql()
                .select("SELECT * FROM server_shares WHERE deployment = ?", name)
                .mapTo(ServerShare.class)
                .list();
    }

    /** Those that need each one's server. */
    Map<DeploymentName, List<SubmissionId>> users(List<DeploymentName> names) {
        return Columns.inBatches(names)
                .flatMap(some -> tx
                        .sql()
                        .createQuery(
                                "SELECT * FROM deployment_holds WHERE hold = 'server' AND deployment IN (<names>) ORDER BY position")
                        .bindList("names", some)
                        .mapTo(Row.class)
                        .list()
                        .stream())
                .collect(Collectors.groupingBy(
                        Row::deployment, Collectors.mapping(Row::submission, Collectors.toList())));
    }

    /** A change of a deployment is one of every submission that shows it. */
    void announce(DeploymentName name) {
        on(name).keySet().forEach(id -> tx.changed(Topic.STATE, id));
    }
}
