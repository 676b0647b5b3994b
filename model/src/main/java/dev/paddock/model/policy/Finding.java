package dev.paddock.model.policy;

import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Action;
import org.jspecify.annotations.Nullable;

/**
 * A submission that a rule catches, or nearly does.
 *
 * @param evidence the figures that the rule went by
 * @param spared why nothing is done; null if the action is due
 */
public record Finding(
        SubmissionId id,
        Action action,
        String evidence,
        @Nullable String spared,
        boolean unsafe) {
    Finding(SubmissionId id, Action action, String evidence, @Nullable String spared) {
        this(id, action, evidence, spared, false);
    }

    public boolean due() {
        return spared == null;
    }

    public String describe() {
        return (due() ? action.title() + " " + id : "Spare " + id + " (" + spared + ")") + ": " + evidence;
    }

    Finding sparedBecause(String why) {
        return due() ? new Finding(id, action, evidence, why, unsafe) : this;
    }

    Finding noting(String remark) {
        return new Finding(id, action, evidence + "; " + remark, spared, unsafe);
    }
}
