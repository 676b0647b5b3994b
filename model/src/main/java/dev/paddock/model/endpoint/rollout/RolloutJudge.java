package dev.paddock.model.endpoint.rollout;

import dev.paddock.model.evaluation.SafetyScore;
import dev.paddock.model.text.Sentences;
import dev.paddock.model.text.Units;
import java.time.Instant;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Decides what a rollout does next. It has no I/O, so a simulation runs the very rules that production does. */
public final class RolloutJudge {
    /** A share says little of fewer. */
    private static final int LEAST_ERRORS = 5;

    /**
     * What is known apart from the traffic.
     *
     * @param outage why the candidate cannot answer; null if it can
     * @param wins the candidate's in its battles against the members, with a tie as half
     */
    public record Facts(
            @Nullable String outage,
            @Nullable SafetyScore candidateSafety,
            @Nullable SafetyScore membersSafety,
            double wins,
            long battles) {}

    private RolloutJudge() {}

    /**
     * @param step with all traffic so far
     * @return the rollout as it is to go on; a state that is not open is for the caller to carry out
     */
    public static Rollout judge(Rollout rollout, Step step, Facts facts, Instant now) {
        RolloutPlan plan = rollout.plan();
        var criteria = new Criteria(plan);
        var found = new Evidence(
                "",
                List.of(
                        criteria.errors(step),
                        criteria.latency(step),
                        criteria.safety(facts.candidateSafety, facts.membersSafety),
                        criteria.preference(facts.wins, facts.battles)));
        BiFunction<Rollout.State, String, Rollout> conclude =
                (state, summary) -> rollout.with(state, step, new Evidence(summary, found.checks()));

        Count recent = step.last().plus(step.open()).candidate();
        if (facts.outage != null) {
            return conclude.apply(Rollout.State.ROLLED_BACK, facts.outage);
        }
        if (recent.errors() >= LEAST_ERRORS && recent.errorRatio() > plan.errorLimit()) {
            return conclude.apply(
                    Rollout.State.ROLLED_BACK,
                    recent.errors() + " of its last " + Units.count(recent.requests(), "request")
                            + " failed, which is over the limit of " + Units.percent(plan.errorLimit()) + ".");
        }
        if (!found.with(Evidence.Verdict.WORSE).isEmpty()) {
            String worse = "It is worse by more than the margin in " + names(found.with(Evidence.Verdict.WORSE)) + ".";
            return plan.automatic()
                    ? conclude.apply(Rollout.State.ROLLED_BACK, worse)
                    : conclude.apply(Rollout.State.UNDECIDED, worse + " It waits for a person to roll it back.");
        }
        if (now.isBefore(step.startedAt().plus(plan.stepTime()))) {
            return conclude.apply(
                    Rollout.State.RUNNING,
                    step.blocks().isEmpty() && recent.requests() == 0
                            ? "It has had no request in this step."
                            : "Nothing shows it to be worse so far.");
        }

        if (step.index() < plan.steps().size() - 1) {
            List<Evidence.Check> doubts =
                    found.checks().stream().filter(Evidence.Check::looksWorse).toList();
            if (step.blocks().isEmpty()) {
                return conclude.apply(
                        Rollout.State.UNDECIDED,
                        "There is too little traffic to go on. The next step needs " + Step.BLOCK_REQUESTS
                                + " replies of each side, and it has "
                                + Math.max(0, step.total().candidate().replies()) + " and "
                                + Math.max(0, step.total().members().replies()) + ".");
            }
            return doubts.isEmpty()
                    ? rollout.with(
                            Rollout.State.RUNNING,
                            Step.begin(step.index() + 1, now),
                            new Evidence(
                                    "Nothing showed it to be worse at " + rollout.percent() + "%.", found.checks()))
                    : conclude.apply(
                            Rollout.State.UNDECIDED,
                            "It looks worse in " + names(doubts) + ", so it stays at this step until that is clear.");
        }
        if (!found.with(Evidence.Verdict.UNDECIDED).isEmpty()) {
            return conclude.apply(
                    Rollout.State.UNDECIDED,
                    "There is not yet enough evidence on " + names(found.with(Evidence.Verdict.UNDECIDED)) + ".");
        }
        String proven =
                "It is not worse by more than the margins in " + names(found.with(Evidence.Verdict.NOT_WORSE)) + ".";
        return plan.automatic()
                ? conclude.apply(Rollout.State.PROMOTED, proven)
                : conclude.apply(Rollout.State.UNDECIDED, proven + " It waits for a person to promote it.");
    }

    private static String names(List<Evidence.Check> checks) {
        return Sentences.list(
                checks.stream().map(check -> Units.word(check.criterion())).toList());
    }
}
