package dev.paddock.model.rating.leaderboard;

import static java.util.stream.Collectors.joining;

import dev.paddock.model.rating.Rating;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.submission.spec.GenerationParams;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One row of a leaderboard.
 *
 * @param rank 1 plus the number of eligible models of its group whose whole interval lies above its own
 * @param state null for a name that is no submission
 */
public record Standing(int rank, Rating rating, @Nullable SubmissionState state) {
    public Optional<Submission> submission() {
        return Optional.ofNullable(state).map(SubmissionState::submission);
    }

    public Optional<GenerationParams> params() {
        return submission().map(submission -> submission.spec().generationParams());
    }

    /** One of its submission's figures, if it is one and has it. */
    public @Nullable Double figure(Function<SubmissionState, Optional<Double>> which) {
        return Optional.ofNullable(state).flatMap(which).orElse(null);
    }

    public @Nullable String ineligibleReason() {
        return state == null ? null : state.ineligibleReason(rating.battles());
    }

    /** A name from a file is a group of its own. */
    public String modelGroup() {
        return submission().map(Submission::modelGroup).orElse(rating.name());
    }

    /** The few words that stand beside the rating; empty if it needs none. */
    public String remarks() {
        return Stream.of(
                        ineligibleReason() == null ? null : "ineligible: " + ineligibleReason(),
                        rating.group() == 1 ? null : "group " + rating.group(),
                        rating.caveat() == null ? null : rating.caveat().word(),
                        rating.provisional() ? "provisional" : null)
                .filter(Objects::nonNull)
                .collect(joining(", "));
    }
}
