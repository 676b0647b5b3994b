package dev.paddock.services.submission;

import dev.paddock.model.engine.RunKind;
import dev.paddock.model.evaluation.Evaluator;
import dev.paddock.model.evaluation.Role;
import dev.paddock.model.submission.Submission;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.engine.LeaseTable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides, within one transaction, which follow-ups may start, so that no other one sends a profiled model requests. */
public final class FollowUpTurns {
    /** They share one judge, which more of them would only slow down. */
    private static final int MOST_AT_ONCE = 4;

    private final List<LeaseTable.Due> running;
    private final List<LeaseTable.Due> heldUp = new ArrayList<>();
    private final @Nullable String safetyJudge;

    public FollowUpTurns(Transaction tx) {
        running = new ArrayList<>(tx.leases().followUpsInHand());
        safetyJudge =
                tx.evaluators().find(Role.SAFETY).map(Evaluator::submission).orElse(null);
    }

    /** Ask for the oldest first. One that must wait is not overtaken by those that would keep it waiting. */
    public boolean admit(LeaseTable.Due run) {
        boolean free = running.size() < MOST_AT_ONCE
                && Stream.concat(running.stream(), heldUp.stream())
                        .noneMatch(other -> disturbs(run, other) || disturbs(other, run));
        (free ? running : heldUp).add(run);
        return free;
    }

    /** Any model may be drawn as an opponent, and those on one computer share its cores. */
    private boolean disturbs(LeaseTable.Due run, LeaseTable.Due profile) {
        return profile.kind() == RunKind.PROFILE
                && (run.kind() == RunKind.BATTLES
                        || (run.kind() == RunKind.SAFETY
                                && profile.submission().toString().equals(safetyJudge))
                        || (Submission.isLocal(run.target()) && run.target().equals(profile.target())));
    }
}
