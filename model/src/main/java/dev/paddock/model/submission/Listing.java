package dev.paddock.model.submission;

import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.rating.Rating;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.text.Units;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;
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
    public static final List<String> STATUS_WORDS = Stream.concat(
                    Stream.of(Status.values()).map(Units::word), Stream.of("protected"))
            .toList();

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

    /** Matches a status as a user names it. A protected submission also has the status underneath. */
    public static Predicate<Listing> withStatus(String word) {

        if (!STATUS_WORDS.contains(word.toLowerCase(Locale.ROOT))) {
            throw new BadInputException(
                    "There is no status " + word + ". Choose from: " + String.join(", ", STATUS_WORDS) + ".");
        }
        return line ->
                word.equalsIgnoreCase(line.status.name()) || (line.isProtected && word.equalsIgnoreCase("protected"));
    }

    public String describeStatus() {
        return (notAnswering ? "not answering" : Units.word(status)) + (isProtected ? ", protected" : "");
    }
}
