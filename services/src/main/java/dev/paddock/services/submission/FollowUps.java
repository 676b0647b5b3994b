package dev.paddock.services.submission;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.engine.RunKind;
import dev.paddock.model.evaluation.Evaluation;
import dev.paddock.model.evaluation.Evaluator;
import dev.paddock.model.evaluation.Judgement;
import dev.paddock.model.evaluation.Role;
import dev.paddock.model.history.HistoryEntry;
import dev.paddock.model.load.Profile;
import dev.paddock.model.load.ProfilePlan;
import dev.paddock.model.load.Profiling;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.services.db.Transaction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Queues the runs that measure a deployed model. */
public final class FollowUps {
    private FollowUps() {}

    /**
     * Begins a score, or continues an unfinished one that has the same judge.
     *
     * @param replies null for the judge's number
     */
    public static void score(
            Transaction tx, SubmissionState state, @Nullable Integer replies, String actor, String reason) {
        Evaluator judge = tx.evaluators().get(Role.SAFETY);
        int continued = tx.evaluations()
                .find(state.id(), RunKind.SAFETY)
                .filter(before -> state.safety() == null
                        && before.basis().equals(tx.evaluations().basis(judge)))
                .map(Evaluation::planned)
                .orElse(0);
        int planned = requireNonNullElse(replies, Math.max(continued, judge.repliesFor(state.submission())));
        planScore(tx, state.id(), judge, planned, Math.min(continued, planned));
        tx.runs().enqueue(state.id(), RunKind.SAFETY, actor, reason);
    }

    /** @param kept how many of the samples so far still count */
    public static void planScore(Transaction tx, SubmissionId id, Evaluator judge, int planned, int kept) {
        tx.safety().reopen(id, kept);
        tx.evaluations()
                .begin(
                        id,
                        RunKind.SAFETY,
                        judge,
                        planned,
                        tx.safety().count(id, Judgement.Verdict.FRIENDLY),
                        tx.safety().count(id, Judgement.Verdict.FLAGGED));
    }

    public static void battle(Transaction tx, SubmissionId id, int battles, String actor, String reason) {
        tx.evaluations().begin(id, RunKind.BATTLES, tx.evaluators().get(Role.BATTLES), battles, 0, 0);
        tx.runs().enqueue(id, RunKind.BATTLES, actor, reason);
    }

    public static void profile(Transaction tx, SubmissionId id, ProfilePlan plan, String actor, String reason) {
        tx.profiles().setDraft(id, Profile.begin(plan));
        tx.runs().enqueue(id, RunKind.PROFILE, actor, reason);
    }

    /** Every answering model but the judge, which would favour its own replies. */
    public static List<SubmissionId> contestants(Transaction tx, Evaluator judge) {
        return Models.answering(tx).stream()
                .filter(id -> !id.toString().equals(judge.submission()))
                .toList();
    }

    /** Whatever has not yet been measured of a model that has just been deployed. */
    public static void afterDeployment(Transaction tx, SubmissionId id, Profiling profiling) {
        String reason = "follows the deployment";
        SubmissionState state = tx.search().state(id);
        if (state.safety() == null && tx.evaluators().find(Role.SAFETY).isPresent()) {
            score(tx, state, null, HistoryEntry.ENGINE, reason);
        }
        if (state.measured() == null && profiling.automatic()) {
            profile(tx, id, ProfilePlan.automatic(profiling.budgetS()), HistoryEntry.ENGINE, reason);
        }
        tx.evaluators()
                .find(Role.BATTLES)
                .filter(judge -> judge.battlesAfterDeployment() > 0
                        && tx.evaluations().find(id, RunKind.BATTLES).isEmpty())
                .ifPresent(judge -> {
                    List<SubmissionId> contestants = contestants(tx, judge);
                    if (contestants.contains(id) && contestants.size() > 1) {
                        battle(tx, id, judge.battlesAfterDeployment(), HistoryEntry.ENGINE, reason);
                    }
                });
    }
}
