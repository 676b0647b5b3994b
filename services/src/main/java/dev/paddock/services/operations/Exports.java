package dev.paddock.services.operations;

import dev.paddock.model.latency.StressRound;
import dev.paddock.model.run.SubmissionState;
import dev.paddock.model.submission.HistoryEntry;
import dev.paddock.model.submission.SubmissionId;
import dev.paddock.services.files.CsvRows;
import dev.paddock.services.files.SafeFiles;
import dev.paddock.services.reports.Bundle;
import dev.paddock.services.reports.PageExport;
import dev.paddock.services.reports.SubmissionJson;
import dev.paddock.services.store.Store;
import dev.paddock.services.stress.StressCsv;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Reports from the store. */
public final class Exports {
    private final Store store;

    private final Queries queries;

    Exports(Store store, Queries queries) {
        this.queries = queries;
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

    /** As a Chaiverse page, which imports back the same. */
    public SafeFiles.Content page(SubmissionId id) {
        String page = store.read(tx -> PageExport.of(tx, id));
        return out -> out.write(page);
    }

    /** Everything about one submission as a zip, with secrets removed. */
    public void bundle(SubmissionId id, Path file) {
        SubmissionState state = queries.state(id);
        var bundle = new Bundle(store.secrets());
        bundle.json(
                "submission.json",
                SubmissionJson.detailed(state, queries.stressRounds(id), queries.history(id), store.now()));
        bundle.json("spec.json", state.submission().spec().toDocument());
        store.read(tx -> tx.targets().find(state.submission().target()))
                .ifPresent(target -> bundle.json("target.json", new TreeMap<>(target.values())));
        Optional.ofNullable(state.submission().manifest())
                .ifPresent(manifest -> bundle.add("manifest.txt", out -> out.write(manifest)));
        bundle.add("events.csv", out -> {
            CsvRows.write(out, "time", "event", "actor", "reason");
            for (HistoryEntry entry : queries.history(id)) {
                CsvRows.write(out, entry.at(), entry.event(), entry.actor(), entry.reason());
            }
        });
        bundle.add(
                "log.txt",
                out -> queries.readLog(
                        id,
                        0,
                        line -> SafeFiles.line(
                                out,
                                (line.time() == null ? "" : LocalDate.ofInstant(line.time(), ZoneOffset.UTC) + " ")
                                        + line.format(ZoneOffset.UTC))));
        bundle.add("stress.csv", stress(List.of(id), false));
        bundle.add("stress-summary.csv", stress(List.of(id), true));
        bundle.save(file);
    }
}
