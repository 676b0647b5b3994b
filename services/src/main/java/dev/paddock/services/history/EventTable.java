package dev.paddock.services.history;

import dev.paddock.model.history.Activity;
import dev.paddock.model.history.Event;
import dev.paddock.model.history.EventType;
import dev.paddock.model.history.HistoryEntry;
import dev.paddock.model.subject.Subject;
import dev.paddock.model.subject.Topic;
import dev.paddock.services.db.Columns;
import dev.paddock.services.db.Transaction;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jspecify.annotations.Nullable;

/** Who did what, to a subject or to the workspace, and why. */
public record EventTable(Transaction tx) {
    private static final String ENTRIES =
            "SELECT happened_at AS at, actor, type, label AS event, reason FROM events WHERE subject = ?";

    private static final String INSERT =
            "INSERT INTO events (id, subject, target, happened_at, actor, type, label, reason) VALUES (%s, ?, ?, ?, ?, ?, ?, ?)";

    /** An entry with what it is about. */
    public record Row(Subject subject, @Nullable String target, HistoryEntry entry) {}

    public void add(Subject subject, @Nullable String target, String actor, Event event, String reason) {
        tx.lock(subject);
        var row = new Row(
                subject,
                target,
                new HistoryEntry(
                        tx.now(),
                        actor,
                        event.type(),
                        event.label(),
                        tx.secrets().redact(reason)));
        addAll(List.of(row));
        if (event.type().alarming()) {
            new OutboxTable(tx)
                    .add(subject + (target == null ? "" : " on " + target) + ": " + event.label()
                            + (actor.equals(HistoryEntry.ENGINE) ? "" : ", by " + actor) + ". "
                            + row.entry().reason());
        }
    }

    /** For what concerns no one subject. */
    public void add(String actor, String label, @Nullable String target, String reason) {
        add(actor, Event.other(label), target, reason);
    }

    public void add(String actor, Event event, @Nullable String target, String reason) {
        tx.sql()
                .execute(
                        INSERT.formatted(tx.nextId("events")),
                        null,
                        target,
                        tx.now(),
                        actor,
                        event.type(),
                        event.label(),
                        tx.secrets().redact(reason));
        tx.changed(Topic.HISTORY);
    }

    /** For entries that hold no secret and raise no alert. The caller has locked their subjects. */
    public void addAll(List<Row> rows) {
        PreparedBatch batch = tx.sql().prepareBatch(INSERT.formatted(tx.nextId("events")));
        for (Row row : rows) {
            HistoryEntry entry = row.entry();
            batch.add(
                    row.subject().key(),
                    row.target(),
                    entry.at(),
                    entry.actor(),
                    entry.type(),
                    entry.event(),
                    entry.reason());
            tx.changed(Topic.HISTORY, row.subject());
        }
        batch.execute();
    }

    /** @param keepNotes for a page that is imported again, which knows nothing of them */
    public void removeAll(List<? extends Subject> subjects, boolean keepNotes) {
        Columns.inBatches(subjects.stream().map(Subject::key).toList())
                .forEach(some -> tx.sql()
                        .createUpdate("DELETE FROM events WHERE subject IN (<keys>)"
                                + (keepNotes ? " AND type <> 'note'" : ""))
                        .bindList("keys", some)
                        .execute());
    }

    /** The oldest first. */
    public List<HistoryEntry> of(Subject subject) {
        return tx.sql()
                .select(ENTRIES + " ORDER BY id", subject.key())
                .mapTo(HistoryEntry.class)
                .list();
    }

    Optional<HistoryEntry> latestNote(Subject subject) {
        return tx.sql()
                .select(ENTRIES + " AND type = ? ORDER BY id DESC LIMIT 1", subject.key(), EventType.NOTE)
                .mapTo(HistoryEntry.class)
                .findOne();
    }

    /** The newest first. What a page tells has no time, and is left out. */
    List<Activity> latest(Activity.Filter filter, int limit) {
        List<String> words = Columns.wordPatterns(filter.text());
        return activity(
                filter.days() == null ? Instant.EPOCH : tx.now().minus(Duration.ofDays(filter.days())),
                filter.target(),
                " AND lower(actor || ' ' || label || ' ' || coalesce(subject, '') || ' ' || coalesce(target, '') || ' ' || reason) LIKE ? ESCAPE '!'"
                                .repeat(words.size())
                        + switch (filter.who()) {
                            case ANYONE -> "";
                            case PEOPLE -> " AND actor NOT IN (?, ?)";
                            case AUTOMATIC -> " AND actor IN (?, ?)";
                        },
                Stream.concat(
                                words.stream(),
                                Activity.AUTOMATIC_ACTORS.stream().filter(_ -> filter.who() != Activity.Who.ANYONE))
                        .toList(),
                limit);
    }

    /** Either the notes or everything else, the newest first. */
    public List<Activity> since(Instant from, @Nullable String target, boolean notes, int limit) {
        return activity(from, target, notes ? " AND type = 'note'" : " AND type <> 'note'", List.of(), limit);
    }

    /** What belongs to no target, such as an endpoint's change, is listed under each. */
    private List<Activity> activity(
            Instant from, @Nullable String target, String conditions, List<String> values, int limit) {
        return tx.sql()
                .select(
                        "SELECT happened_at AS at, actor, type, label AS event, CASE WHEN subject NOT LIKE '%/%' THEN subject END AS submission, CASE WHEN subject LIKE 'endpoint/%' THEN substr(subject, 10) END AS endpoint, target, reason FROM events WHERE happened_at > ?"
                                + (target == null ? "" : " AND (target = ? OR target IS NULL)") + conditions
                                + " ORDER BY happened_at DESC, id DESC LIMIT " + limit,
                        Stream.of(Stream.of(from), Stream.ofNullable(target), values.stream())
                                .flatMap(some -> some)
                                .toArray())
                .mapTo(Activity.class)
                .list();
    }
}
