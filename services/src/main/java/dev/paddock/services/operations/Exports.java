package dev.paddock.services.operations;

import dev.paddock.model.latency.StressRound;
import dev.paddock.model.submission.SubmissionId;
import dev.paddock.services.files.SafeFiles;
import dev.paddock.services.store.Store;
import dev.paddock.services.stress.StressCsv;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** Reports from the store. */
public final class Exports {
    private final Store store;

    Exports(Store store) {
        this.store = store;
    }

    public boolean hasStress(List<SubmissionId> ids) {
        return !Collections.disjoint(store.read(tx -> tx.stress().submissions()), Set.copyOf(ids));
    }

    /**
     * Stress rounds as CSV, read one submission at a time as they are written.
     *
     * @param ids empty for every submission
     * @param summary a row per round instead of per request
     * @throws BadInputException for an unknown id, before anything is written
     */
    public SafeFiles.Content stress(List<SubmissionId> ids, boolean summary) {
        List<SubmissionId> chosen = store.read(tx -> ids.isEmpty()
                ? tx.stress().submissions()
                : ids.stream().map(id -> tx.submissions().get(id).id()).toList());
        return out -> {
            var csv = new StressCsv(out, summary);
            for (SubmissionId id : chosen) {
                for (StressRound round : store.read(tx -> tx.stress().of(id))) {
                    csv.write(id, round);
                }
            }
        };
    }
}
