package dev.paddock.views.submission;

import dev.paddock.model.load.compare.Side;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.services.load.LoadExports;
import dev.paddock.services.load.StressCsv;
import dev.paddock.services.load.StressRounds;
import dev.paddock.services.pages.PageImports;
import dev.paddock.services.submission.export.SubmissionExports;
import dev.paddock.styles.ReportStyle;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.ViewContext;
import java.util.Comparator;
import java.util.List;
import javafx.beans.value.ObservableValue;

/** Saves what there is to know about the selected submissions as files. */
public record ExportsViewModel(
        ViewContext context,
        StressRounds rounds,
        LoadExports loadExports,
        PageImports pages,
        SubmissionExports exports,
        ObservableValue<List<SubmissionState>> selected) {
    /** @param summary a row per round instead of per request */
    public void exportStress(boolean summary) {
        StressCsv.Rows rows = summary ? StressCsv.Rows.LOADS : StressCsv.Rows.REQUESTS;
        List<SubmissionId> ids =
                selected.getValue().stream().map(SubmissionState::id).toList();
        if (ids.isEmpty()) {
            return;
        }
        String name = stem(ids) + (summary ? "-stress-summary.csv" : "-stress.csv");
        context.attempt(() -> rounds.hasStress(ids), any -> {
            if (any) {
                context.saveText(name, () -> loadExports.stress(ids, rows));
            } else {
                context.messages().tell(Tone.NEUTRAL, "There is no stress round to export yet.");
            }
        });
    }

    void exportProfiles() {
        List<SubmissionId> ids = selected.getValue().stream()
                .filter(state -> state.profile().isPresent())
                .map(SubmissionState::id)
                .toList();
        if (ids.isEmpty()) {
            context.messages().tell(Tone.NEUTRAL, "There is no profile to export yet.");
        } else {
            context.saveText(stem(ids) + "-profile.csv", () -> loadExports.profiles(ids, false));
        }
    }

    /** The oldest is the baseline of the others. */
    public void saveReport() {
        List<SubmissionId> ids = selected.getValue().stream()
                .sorted(Comparator.comparing(state -> state.submission().createdAt()))
                .map(SubmissionState::id)
                .toList();
        context.saveText(
                stem(ids) + "-report.html",
                () -> loadExports.report(
                        ids.stream().map(id -> new Side.Choice(id, null)).toList(), ReportStyle.css()));
    }

    void exportPage() {
        SubmissionId id = selected.getValue().getFirst().id();
        context.saveText(id + ".txt", () -> pages.export(id));
    }

    public void saveBundle() {
        SubmissionId id = selected.getValue().getFirst().id();
        context.save(id + "-incident.zip", file -> exports.bundle(id, file));
    }

    private static String stem(List<SubmissionId> ids) {
        return ids.size() == 1 ? ids.getFirst().toString() : "submissions";
    }
}
