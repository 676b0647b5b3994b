package dev.paddock.services.submission.export;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.paddock.model.history.HistoryEntry;
import dev.paddock.model.load.Profile;
import dev.paddock.model.load.RoundHeading;
import dev.paddock.model.load.StressRound;
import dev.paddock.model.load.compare.Comparison;
import dev.paddock.model.load.compare.Side;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.services.db.Store;
import dev.paddock.services.evaluation.Evaluations;
import dev.paddock.services.io.CsvRows;
import dev.paddock.services.io.SafeFiles;
import dev.paddock.services.load.HtmlReport;
import dev.paddock.services.load.ProfileCsv;
import dev.paddock.services.load.StressCsv;
import dev.paddock.services.pages.PageExport;
import dev.paddock.services.submission.Queries;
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

    private final Evaluations evaluations;

    public Exports(Store store, Queries queries, Evaluations evaluations) {
        this.evaluations = evaluations;
        this.queries = queries;
        this.store = store;
    }

    public boolean hasStress(List<SubmissionId> ids) {
        return !Collections.disjoint(store.read(tx -> tx.stress().submissions()), Set.copyOf(ids));
    }

    /**
     * Stress rounds as CSV, read one at a time as they are written.
     *
     * @param ids empty for every submission
     *
     * @throws BadInputException for an unknown id, before anything is written
     */
    public SafeFiles.Content stress(List<SubmissionId> ids, StressCsv.Rows rows) {
        List<SubmissionId> chosen = store.read(tx -> ids.isEmpty()
                ? tx.stress().submissions()
                : ids.stream().map(id -> tx.submissions().get(id).id()).toList());
        return out -> {
            var csv = new StressCsv(out, rows);
            for (SubmissionId id : chosen) {
                for (RoundHeading round : queries.roundHeadings(id)) {
                    csv.write(id, queries.stressRound(id, round.number()));
                }
            }
        };
    }

    /**
     * Profiles as CSV.
     *
     * @param ids empty for every submission
     * @param summary a row per profile instead of per batch size
     */
    public SafeFiles.Content profiles(List<SubmissionId> ids, boolean summary) {
        ids.forEach(queries::state);
        List<SubmissionId> chosen =
                ids.isEmpty() ? store.read(tx -> tx.profiles().submissions()) : ids;
        return out -> {
            var csv = new ProfileCsv(out, summary);
            for (SubmissionId id : chosen) {
                Optional<Profile> profile = queries.state(id).profile();
                if (profile.isPresent()) {
                    csv.write(id, profile.get());
                }
            }
        };
    }

    /** One HTML file with the charts of each, and their comparison if there are several. */
    public SafeFiles.Content report(List<Side.Choice> choices, String stylesheet) {
        List<Side> sides = queries.sides(choices);
        var report =
                new HtmlReport(sides.stream().map(Side::name).collect(joining(", ")), store.now(), store.secrets());
        if (sides.size() > 1) {
            report.comparison(Comparison.of(sides));
        }
        sides.forEach(report::submission);
        return report.page(stylesheet);
    }

    /** The same for a round against a server that is no submission. */
    public SafeFiles.Content report(String url, StressRound round, String stylesheet) {
        return new HtmlReport(url, store.now(), store.secrets()).round(round).page(stylesheet);
    }

    /** A submission with its stages, rounds, history and safety, as JSON. */
    public ObjectNode detailed(SubmissionState state) {
        SubmissionId id = state.id();
        return SubmissionJson.detailed(state, queries.stressRounds(id), queries.history(id), store.now())
                .set("safety", SubmissionJson.safety(evaluations.safety(id)));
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
        bundle.json("submission.json", detailed(state));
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
        bundle.add("stress.csv", stress(List.of(id), StressCsv.Rows.REQUESTS));
        bundle.add("stress-summary.csv", stress(List.of(id), StressCsv.Rows.LOADS));
        if (state.profile().isPresent()) {
            bundle.add("profile.csv", profiles(List.of(id), false));
        }
        bundle.save(file);
    }
}
