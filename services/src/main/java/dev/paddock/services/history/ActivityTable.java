package dev.paddock.services.history;

import dev.paddock.model.history.Activity;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.db.Columns;
import dev.paddock.services.db.Transaction;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every submission's history together with the workspace's own. */
public final class ActivityTable {

    private static final String OF_SUBMISSIONS =
            "(SELECT position, happened_at, actor, event, submission_id, target, reason FROM history JOIN submissions ON id = submission_id) h";

    private static final String OF_WORKSPACE =
            "(SELECT position, happened_at, actor, event, CAST(NULL AS TEXT) AS submission_id, target, reason FROM workspace_history) h";

    private final Transaction tx;

    public ActivityTable(Transaction tx) {
        this.tx = tx;
    }

    /** For what concerns no one submission. */
    public void add(String actor, String event, @Nullable String target, String reason) {
        tx.sql.execute(
                "INSERT INTO workspace_history VALUES ((SELECT coalesce(max(position), 0) + 1 FROM workspace_history), ?, ?, ?, ?, ?)",
                tx.millis(),
                actor,
                event,
                target,
                tx.secrets.redact(reason));
        tx.touchWorkspace();
    }

    /** The newest first. What a page tells has no time, and is left out. */
    public List<Activity> latest(Activity.Filter filter, int limit) {
        return Stream.of(OF_SUBMISSIONS, OF_WORKSPACE)
                .flatMap(rows -> latest(rows, filter, limit).stream())
                .sorted(Comparator.comparing(Activity::at).reversed())
                .limit(limit)
                .toList();
    }

    private List<Activity> latest(String rows, Activity.Filter filter, int limit) {
        List<String> words = Columns.wordPatterns(filter.text());
        var values = new ArrayList<Object>(List.of(
                filter.days() == null
                        ? 0L
                        : Math.max(
                                0, tx.millis() - Duration.ofDays(filter.days()).toMillis())));
        values.addAll(words);
        if (filter.who() != Activity.Who.ANYONE) {
            values.addAll(Activity.AUTOMATIC_ACTORS);
        }
        return tx.sql
                .select(
                        "SELECT * FROM " + rows + " WHERE happened_at > ?"
                                + " AND lower(actor || ' ' || event || ' ' || coalesce(submission_id, '') || ' ' || coalesce(target, '') || ' ' || reason) LIKE ? ESCAPE '!'"
                                        .repeat(words.size())
                                + switch (filter.who()) {
                                    case ANYONE -> "";
                                    case PEOPLE -> " AND actor NOT IN (?, ?)";
                                    case AUTOMATIC -> " AND actor IN (?, ?)";
                                }
                                + " ORDER BY happened_at DESC, position DESC LIMIT " + limit,
                        values.toArray())
                .map((row, _) -> new Activity(
                        Columns.time(row, "happened_at"),
                        row.getString("actor"),
                        row.getString("event"),
                        row.getString("submission_id") == null
                                ? null
                                : SubmissionId.parse(row.getString("submission_id")),
                        row.getString("target"),
                        row.getString("reason")))
                .list();
    }
}
