package dev.paddock.app.cli;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.run.SubmissionState;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.text.Units;
import dev.paddock.services.reports.SubmissionJson;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Submissions for people to read. Scripts use {@link SubmissionJson}. */
final class SubmissionText {
    private SubmissionText() {}

    static String line(SubmissionState state) {
        Submission submission = state.submission();
        String detail = state.activity()
                .or(() -> Optional.ofNullable(submission.endpoint()).filter(_ -> !submission.notAnswering()))
                .map(text -> "  " + text)
                .orElse("");
        return state.id() + "  " + status(submission) + detail;
    }

    static List<List<String>> table(List<SubmissionState> states, Instant now) {
        var rows = new ArrayList<>(
                List.of(List.of("SUBMISSION", "STATUS", "TARGET", "DEVELOPER", "SIZE", "STAGE", "P50", "ELO", "AGE")));
        for (SubmissionState state : states) {
            Submission submission = state.submission();
            rows.add(List.of(
                    state.id().toString(),
                    status(submission),
                    submission.target(),
                    requireNonNullElse(submission.spec().developerUid(), Units.MISSING),
                    requireNonNullElse(submission.modelSize(), Units.MISSING),
                    state.activity().orElse(Units.MISSING),
                    Units.seconds(state.p50Seconds()),
                    state.rating() == null ? Units.MISSING : state.rating().describe(),
                    submission.submittedAt().map(time -> Units.age(time, now)).orElse(Units.MISSING)));
        }
        return rows;
    }

    private static String status(Submission submission) {
        String underneath = submission.notAnswering() ? "not answering" : Units.word(submission.status());
        return submission.isProtected() ? underneath + ", protected" : underneath;
    }
}
