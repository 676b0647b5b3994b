package dev.paddock.services.load;

import static java.util.stream.Collectors.joining;

import dev.paddock.model.load.Profile;
import dev.paddock.model.load.RoundHeading;
import dev.paddock.model.load.StressRound;
import dev.paddock.model.load.compare.Comparison;
import dev.paddock.model.load.compare.Side;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.db.Store;
import dev.paddock.services.io.SafeFiles;
import dev.paddock.services.submission.SubmissionSearch;
import dev.paddock.services.submission.SubmissionTable;
import dev.paddock.services.submission.Submissions;
import java.util.List;
import java.util.Optional;

/** Stress rounds and profiles as CSV and HTML. */
public final class LoadExports {
    private final Store store;
    private final Submissions submissions;
    private final StressRounds rounds;

    public LoadExports(Store store) {
        this.store = store;
        this.submissions = new Submissions(store);
        this.rounds = new StressRounds(store);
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
                ? new StressTable(tx).submissions()
                : ids.stream().map(id -> new SubmissionTable(tx).get(id).id()).toList());
        return out -> {
            var csv = new StressCsv(out, rows);
            for (SubmissionId id : chosen) {
                for (RoundHeading round : rounds.roundHeadings(id)) {
                    csv.write(id, rounds.stressRound(id, round.number()));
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
        ids.forEach(submissions::state);
        List<SubmissionId> chosen = ids.isEmpty() ? store.read(tx -> new SubmissionSearch(tx).profiled()) : ids;
        return out -> {
            var csv = new ProfileCsv(out, summary);
            for (SubmissionId id : chosen) {
                Optional<Profile> profile = submissions.state(id).profile();
                if (profile.isPresent()) {
                    csv.write(id, profile.get());
                }
            }
        };
    }

    /** One HTML file with the charts of each, and their comparison if there are several. */
    public SafeFiles.Content report(List<Side.Choice> choices, String stylesheet) {
        List<Side> sides = rounds.sides(choices);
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
}
