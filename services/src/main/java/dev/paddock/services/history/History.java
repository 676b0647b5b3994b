package dev.paddock.services.history;

import dev.paddock.model.history.Activity;
import dev.paddock.model.history.HistoryEntry;
import dev.paddock.model.subject.Subject;
import dev.paddock.services.db.Store;
import dev.paddock.services.io.CsvRows;
import dev.paddock.services.io.SafeFiles;
import java.util.List;
import java.util.Optional;

/** Reads what has happened. */
public final class History {
    private final Store store;

    public History(Store store) {
        this.store = store;
    }

    /** The oldest first. */
    public List<HistoryEntry> of(Subject subject) {
        return store.read(tx -> new EventTable(tx).of(subject));
    }

    public Optional<HistoryEntry> latestNote(Subject subject) {
        return store.read(tx -> new EventTable(tx).latestNote(subject));
    }

    /** The newest first. */
    public List<Activity> activity(Activity.Filter filter, int limit) {
        return store.read(tx -> new EventTable(tx).latest(filter, limit));
    }

    public SafeFiles.Content activityCsv(Activity.Filter filter) {
        List<Activity> all = activity(filter, Integer.MAX_VALUE);
        return out -> {
            CsvRows.write(out, Activity.FIELDS.toArray());
            for (Activity entry : all) {
                CsvRows.write(out, entry.fields().values().toArray());
            }
        };
    }

    /** How many alerts the webhook has yet to accept. */
    public int unsentAlerts() {
        return store.read(tx -> new OutboxTable(tx).waiting());
    }
}
