package dev.paddock.model.submission;

import dev.paddock.model.rating.Rating;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.text.Units;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A submission as one line of a list, which for most needs neither its spec nor its runs. */
public record Listing(
        SubmissionId id,
        Status status,
        boolean isProtected,
        boolean notAnswering,
        String target,
        @Nullable String developer,
        @Nullable String size,
        @Nullable String activity,
        @Nullable Double p50Seconds,
        @Nullable Rating rating,
        @Nullable Instant submittedAt) {

    public static Listing of(SubmissionState state) {
        Submission submission = state.submission();
        return new Listing(
                state.id(),
                submission.status(),
                submission.isProtected(),
                submission.notAnswering(),
                submission.target(),
                submission.spec().developerUid(),
                submission.modelSize(),
                submission.unreadable() != null
                        ? "its record cannot be read"
                        : state.activity().orElse(null),
                state.p50Seconds(),
                state.rating(),
                submission.submittedAt().orElse(null));
    }

    public String describeStatus() {
        return (notAnswering ? "not answering" : Units.word(status)) + (isProtected ? ", protected" : "");
    }
}
