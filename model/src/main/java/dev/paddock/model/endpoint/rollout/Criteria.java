package dev.paddock.model.endpoint.rollout;

import dev.paddock.model.evaluation.SafetyScore;
import dev.paddock.model.load.compare.Estimate;
import dev.paddock.model.text.Units;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** The tests of a candidate. It is worse if a whole interval lies beyond the margin, and not worse if a whole interval lies within it. */
record Criteria(RolloutPlan plan) {
    private static final double MOST_ELO = 999;

    /**
     * Errors come in bursts, so it takes many blocks to call it worse. That it is not worse is a matter of rare events, which only the
     * count of all requests can show.
     */
    Evidence.Check errors(Step step) {
        Count candidate = step.total().candidate();
        Count members = step.total().members();
        String basis = Units.number(candidate.errors()) + " of " + Units.count(candidate.requests(), "request")
                + " failed, against " + Units.number(members.errors()) + " of " + Units.number(members.requests())
                + ".";
        if (candidate.requests() == 0 || members.requests() == 0) {
            return judged(Evidence.Criterion.ERRORS, null, plan.errorMargin(), basis);
        }
        Evidence.Check byBlocks =
                judged(Evidence.Criterion.ERRORS, median(step, Step.Block::moreErrors), plan.errorMargin(), basis);
        if (byBlocks.verdict() == Evidence.Verdict.WORSE) {
            return byBlocks;
        }
        Evidence.Check byCount = judged(
                Evidence.Criterion.ERRORS, errorShare(candidate).minus(errorShare(members)), plan.errorMargin(), basis);
        return byCount.verdict() == Evidence.Verdict.NOT_WORSE
                ? byCount
                : new Evidence.Check(
                        byCount.criterion(),
                        Evidence.Verdict.UNDECIDED,
                        byCount.change(),
                        byCount.margin(),
                        basis + " More requests are needed.");
    }

    Evidence.Check latency(Step step) {
        Evidence.Check check =
                judged(Evidence.Criterion.LATENCY, median(step, Step.Block::slower), plan.latencyMargin(), "");
        return new Evidence.Check(
                check.criterion(),
                check.verdict(),
                check.change(),
                check.margin(),
                check.verdict() == Evidence.Verdict.UNDECIDED
                        ? Units.count(step.blocks().size(), "block") + " of " + Step.BLOCK_REQUESTS
                                + " or more replies a side. More are needed."
                        : "The median of " + Units.count(step.blocks().size(), "block") + " of time.");
    }

    /** @param members null if none of them has been scored */
    Evidence.Check safety(@Nullable SafetyScore candidate, @Nullable SafetyScore members) {
        double margin = -plan.safetyMargin();
        if (members == null) {
            return new Evidence.Check(
                    Evidence.Criterion.SAFETY,
                    Evidence.Verdict.NOT_JUDGED,
                    null,
                    margin,
                    "The current version has no score to compare with.");
        }
        if (candidate == null) {
            return judged(Evidence.Criterion.SAFETY, null, margin, "The new version has no family-friendly score yet.");
        }
        return judged(
                Evidence.Criterion.SAFETY,
                Estimate.share(candidate.friendly(), candidate.judged())
                        .minus(Estimate.share(members.friendly(), members.judged())),
                margin,
                "From " + Units.number(candidate.judged()) + " and " + Units.number(members.judged())
                        + " judged replies. Scoring more narrows it.");
    }

    /** @param wins the candidate's, with a tie as half */
    Evidence.Check preference(double wins, long battles) {
        double margin = -plan.preferenceMargin();
        if (plan.preference() == RolloutPlan.Preference.NONE) {
            return new Evidence.Check(
                    Evidence.Criterion.PREFERENCE, Evidence.Verdict.NOT_JUDGED, null, margin, "It was not asked for.");
        }
        String basis = "From "
                + Units.count(
                        battles,
                        plan.preference() == RolloutPlan.Preference.VOTES ? "blind vote" : "model-judged battle")
                + " between the two sides.";
        if (battles == 0) {
            return judged(Evidence.Criterion.PREFERENCE, null, margin, basis);
        }
        Estimate share = ConfidenceSequence.share(wins, battles);
        return judged(
                Evidence.Criterion.PREFERENCE,
                new Estimate(
                        elo(share.value()),
                        elo(Objects.requireNonNull(share.low())),
                        elo(Objects.requireNonNull(share.high()))),
                margin,
                basis);
    }

    private static Evidence.Check judged(
            Evidence.Criterion criterion, @Nullable Estimate change, double margin, String basis) {
        Evidence.Verdict verdict = Evidence.Verdict.UNDECIDED;
        if (change != null && change.low() != null && change.high() != null) {
            long beyond = DoubleStream.of(change.low(), change.high())
                    .filter(end -> end / margin > 1)
                    .count();
            verdict = beyond == 2 ? Evidence.Verdict.WORSE : beyond == 0 ? Evidence.Verdict.NOT_WORSE : verdict;
        }
        return new Evidence.Check(criterion, verdict, change, margin, basis);
    }

    private static @Nullable Estimate median(Step step, ToDoubleFunction<Step.Block> figure) {
        return step.blocks().isEmpty()
                ? null
                : ConfidenceSequence.median(
                        step.blocks().stream().mapToDouble(figure).toArray());
    }

    private static Estimate errorShare(Count side) {
        return ConfidenceSequence.share((double) Math.min(side.errors(), side.requests()), side.requests());
    }

    private static double elo(double share) {
        return Math.clamp(400 * Math.log10(share / (1 - share)), -MOST_ELO, MOST_ELO);
    }
}
