package dev.paddock.model.overview;

import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.text.Units;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The workspace at a glance.
 *
 * @param dismissed the keys of the items that people have taken off the overview
 */
public record Overview(
        List<Attention> attention,
        List<Pipeline> pipelines,
        int serving,
        int watched,
        List<GpuUse> gpus,
        List<RatingChange> ratings,
        Set<String> dismissed) {
    public static final Overview EMPTY = new Overview(List.of(), List.of(), 0, 0, List.of(), List.of(), Set.of());

    /** @param remaining null where similar runs do not tell */
    public record Pipeline(SubmissionState state, @Nullable Duration remaining, boolean stuck) {
        public String describeFinish() {
            if (stuck) {
                return "overdue";
            }
            if (remaining == null) {
                return Units.MISSING;
            }
            return remaining.toMinutes() == 0
                    ? "any moment"
                    : "in about " + Math.round(remaining.toSeconds() / 60.0) + " min";
        }
    }

    /** @param cap null for none */
    public record GpuUse(String target, int held, @Nullable Integer cap) {}

    public record RatingChange(SubmissionId id, String target, double elo, double change) {}
}
