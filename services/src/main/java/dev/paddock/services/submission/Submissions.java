package dev.paddock.services.submission;

import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Facet;
import dev.paddock.model.submission.Listing;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.services.db.Store;
import dev.paddock.services.logs.LogTable;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads submissions. Each answer comes from one snapshot. */
public final class Submissions {

    /** @param counts of each status, among all that match the query's text */
    public record Page(List<SubmissionState> rows, Map<Status, Integer> counts) {}

    private final Store store;

    public Submissions(Store store) {
        this.store = store;
    }

    public Instant now() {
        return store.now();
    }

    public SubmissionState state(SubmissionId id) {
        return store.read(tx -> new SubmissionSearch(tx).state(id));
    }

    public Page page(SubmissionQuery query) {
        return store.read(
                tx -> new Page(new SubmissionSearch(tx).page(query, null), new SubmissionSearch(tx).counts(query)));
    }

    /** The row that a submission has in a query's order; empty if the query's words or target leave it out. */
    public Optional<Integer> position(SubmissionId id, SubmissionQuery query) {
        return store.read(tx -> new SubmissionSearch(tx).position(id, query));
    }

    /** The values that each facet has in this workspace. */
    public Map<Facet, List<String>> facets() {
        return store.read(tx -> new FilterQueries(tx).facets());
    }

    public List<Listing> listing(SubmissionQuery query) {
        return store.read(tx -> new SubmissionSearch(tx).listing(query));
    }

    /** Those that have a server or an open run. */
    public List<SubmissionState> active() {
        return store.read(tx -> new SubmissionSearch(tx).active());
    }

    /** The line at which its failed run says why; empty if no failure stands. */
    public Optional<Long> causeLine(SubmissionId id) {
        return store.read(tx -> new SubmissionSearch(tx).state(id).failedRun().flatMap(new LogTable(tx)::lastError));
    }

    /** @param developer null for everyone's */
    public List<SubmissionState> submissionsOf(SubmissionQuery query, @Nullable String developer) {
        return store.read(tx -> new SubmissionSearch(tx).page(query, developer));
    }

    /** Without imported pages. */
    public Map<Status, Long> ownCounts() {
        return store.read(tx -> new SubmissionSearch(tx).ownCounts());
    }
}
