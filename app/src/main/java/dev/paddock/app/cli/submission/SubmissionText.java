package dev.paddock.app.cli.submission;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.submission.Listing;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.text.Units;
import dev.paddock.services.submission.export.SubmissionJson;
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
        return state.id() + "  " + Listing.of(state).describeStatus() + detail;
    }

    static List<List<String>> table(List<Listing> lines, Instant now) {
        var rows = new ArrayList<>(
                List.of(List.of("SUBMISSION", "STATUS", "TARGET", "DEVELOPER", "SIZE", "STAGE", "P50", "ELO", "AGE")));
        for (Listing line : lines) {
            rows.add(List.of(
                    line.id().toString(),
                    line.describeStatus(),
                    line.target(),
                    requireNonNullElse(line.developer(), Units.MISSING),
                    requireNonNullElse(line.size(), Units.MISSING),
                    requireNonNullElse(line.activity(), Units.MISSING),
                    Units.seconds(line.p50Seconds()),
                    line.rating() == null ? Units.MISSING : line.rating().describe(),
                    line.submittedAt() == null ? Units.MISSING : Units.age(line.submittedAt(), now)));
        }
        return rows;
    }
}
