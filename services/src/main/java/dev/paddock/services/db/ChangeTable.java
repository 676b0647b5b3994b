package dev.paddock.services.db;

import dev.paddock.model.subject.Subject;
import dev.paddock.model.subject.Topic;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jdbi.v3.core.statement.EmptyHandling;
import org.jdbi.v3.core.statement.PreparedBatch;

/**
 * The feed's rows. A writer only appends, under its transaction's stamp, so it waits for no other. Stamps are not in
 * commit order; a reader misses none because it remembers which were still uncommitted.
 */
public record ChangeTable(Transaction tx) {
    private static final Duration KEPT = Duration.ofMinutes(10);

    /** A transaction that changes more subjects than this reports their topic as a whole. */
    private static final int MOST_SUBJECTS = 1000;

    /**
     * What a reader has seen: every stamp below {@code next}, except those in {@code open}.
     */
    record Position(long next, List<Long> open) {
        long oldestUnseen() {
            return open.stream().reduce(next, Math::min);
        }
    }

    /** Forgets the changes that any reader that is awake has long since seen. */
    public void prune() {
        if (tx.tryLock("changes")) {
            tx.sql()
                    .select(
                            "SELECT max(stamp) FROM changes WHERE changed_at < ?",
                            tx.now().minus(KEPT))
                    .mapTo(Long.class)
                    .findOne()
                    .ifPresent(stamp -> {
                        tx.sql().execute("DELETE FROM changes WHERE stamp <= ?", stamp);
                        tx.sql().execute("UPDATE workspace SET pruned_stamp = ?", stamp);
                    });
        }
    }

    void append(Set<ChangeSet.Entry> entries) {
        PreparedBatch rows = tx.sql()
                .prepareBatch("INSERT INTO changes (stamp, topic, subject, changed_at) VALUES ("
                        + tx.database().stamp() + ", ?, ?, ?)");
        entries.stream()
                .collect(Collectors.groupingBy(ChangeSet.Entry::topic))
                .forEach((topic, some) -> (some.size() > MOST_SUBJECTS
                                ? List.of(new ChangeSet.Entry(topic, null))
                                : some)
                        .forEach(entry -> rows.add(
                                topic.name(),
                                entry.subject() == null ? null : entry.subject().key(),
                                tx.now())));
        rows.execute();
    }

    long prunedStamp() {
        return tx.sql()
                .select("SELECT pruned_stamp FROM workspace")
                .mapTo(long.class)
                .one();
    }

    Set<ChangeSet.Entry> between(Position from, Position to) {
        return tx.sql()
                .createQuery(
                        "SELECT DISTINCT topic, subject FROM changes WHERE (stamp >= :from AND stamp < :to) OR stamp IN (<open>)")
                .bind("from", from.next())
                .bind("to", to.next())
                .bindList(EmptyHandling.NULL_KEYWORD, "open", from.open())
                .map(row -> new ChangeSet.Entry(
                        new Topic(row.getColumn("topic", String.class)), row.getColumn("subject", Subject.class)))
                .set();
    }
}
