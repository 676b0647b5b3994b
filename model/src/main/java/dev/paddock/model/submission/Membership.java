package dev.paddock.model.submission;

import dev.paddock.model.problem.Problem;
import dev.paddock.model.subject.EndpointName;
import dev.paddock.model.subject.SubmissionId;
import java.util.Collection;
import java.util.List;

/**
 * What an endpoint has to do with a submission, as far as removing the submission goes.
 *
 * @param role in a word
 * @param member whether it is one of those that the endpoint relies on, and not a candidate or a spare
 * @param others the other members that could take over its traffic
 */
public record Membership(EndpointName endpoint, String role, boolean member, List<SubmissionId> others) {
    /** Whether its callers would be left with nobody, once those others have gone too. */
    public boolean isLast(Collection<SubmissionId> alsoLeaving) {
        return member && alsoLeaving.containsAll(others);
    }

    public Problem refusal(SubmissionId id) {
        return new Problem(
                id + " is the last member of the endpoint " + endpoint + " that can answer its callers.",
                "Put another version behind it first, or remove the endpoint.");
    }

    @Override
    public String toString() {
        return member ? endpoint.toString() : endpoint + " (" + role + ")";
    }
}
