package dev.paddock.services.submission.export;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.paddock.model.history.HistoryEntry;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.StatusFilter;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.services.db.Columns;
import dev.paddock.services.db.Store;
import dev.paddock.services.evaluation.Evaluations;
import dev.paddock.services.history.History;
import dev.paddock.services.io.CsvRows;
import dev.paddock.services.io.SafeFiles;
import dev.paddock.services.load.LoadExports;
import dev.paddock.services.load.StressCsv;
import dev.paddock.services.load.StressRounds;
import dev.paddock.services.logs.Logs;
import dev.paddock.services.submission.SubmissionQuery;
import dev.paddock.services.submission.SubmissionSearch;
import dev.paddock.services.submission.Submissions;
import dev.paddock.services.targets.TargetTable;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Gatherers;
import java.util.stream.Stream;

/** Everything about one submission, gathered from the features that know it. */
public final class SubmissionExports {
    private static final int READERS = 3;

    private final Store store;

    private final Submissions submissions;
    private final StressRounds rounds;
    private final LoadExports load;
    private final History history;
    private final Logs logs;
    private final Evaluations evaluations;

    public SubmissionExports(Store store, Evaluations evaluations) {
        this.store = store;
        this.submissions = new Submissions(store);
        this.rounds = new StressRounds(store);
        this.load = new LoadExports(store);
        this.history = new History(store);
        this.logs = new Logs(store);
        this.evaluations = evaluations;
    }

    /** A submission with its stages, rounds, history and safety, as JSON. */
    public ObjectNode detailed(SubmissionState state) {
        SubmissionId id = state.id();
        return SubmissionJson.detailed(state, rounds.stressRounds(id), history.of(id), store.now())
                .set("safety", SubmissionJson.safety(evaluations.safety(id)));
    }

    /** All that match, in the query's order. They are read some hundreds at a time, each time from a new snapshot. */
    public Stream<ObjectNode> list(SubmissionQuery query, StatusFilter status) {
        return Columns.inBatches(store.read(tx -> new SubmissionSearch(tx).ids(query)))
                .gather(Gatherers.mapConcurrent(
                        READERS,
                        ids -> store.read(tx -> new SubmissionSearch(tx).withOpenRuns(ids)).stream()
                                .filter(state -> status.matches(
                                        state.submission().status(),
                                        state.submission().isProtected()))
                                .map(SubmissionJson::of)
                                .toList()))
                .flatMap(List::stream);
    }

    /** Everything about one submission as a zip, with secrets removed. */
    public void bundle(SubmissionId id, Path file) {
        SubmissionState state = submissions.state(id);
        var bundle = new Bundle(store.secrets());
        bundle.json("submission.json", detailed(state));
        bundle.json("spec.json", state.submission().spec().toDocument());
        store.read(tx -> new TargetTable(tx).find(state.submission().target()))
                .ifPresent(target -> bundle.json("target.json", new TreeMap<>(target.values())));
        Optional.ofNullable(state.submission().manifest())
                .ifPresent(manifest -> bundle.add("manifest.txt", out -> out.write(manifest)));
        bundle.add("events.csv", out -> {
            CsvRows.write(out, "time", "event", "actor", "reason");
            for (HistoryEntry entry : history.of(id)) {
                CsvRows.write(out, entry.at(), entry.event(), entry.actor(), entry.reason());
            }
        });
        bundle.add(
                "log.txt",
                out -> logs.readLog(
                        id,
                        0,
                        line -> SafeFiles.line(
                                out,
                                (line.time() == null ? "" : LocalDate.ofInstant(line.time(), ZoneOffset.UTC) + " ")
                                        + line.format(ZoneOffset.UTC))));
        bundle.add("stress.csv", load.stress(List.of(id), StressCsv.Rows.REQUESTS));
        bundle.add("stress-summary.csv", load.stress(List.of(id), StressCsv.Rows.LOADS));
        if (state.profile().isPresent()) {
            bundle.add("profile.csv", load.profiles(List.of(id), false));
        }
        bundle.save(file);
    }
}
