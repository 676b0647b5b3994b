package dev.paddock.services.endpoint.records;

import dev.paddock.model.endpoint.Endpoint;
import dev.paddock.model.endpoint.Member;
import dev.paddock.model.history.Event;
import dev.paddock.model.history.EventType;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Submission;
import dev.paddock.services.db.Transaction;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** What becomes of an endpoint when one of its versions goes. */
public record Departures(Transaction tx, String actor) {
    /** Takes it out of every endpoint. The caller has seen that it is the last member of none. */
    public void leave(SubmissionId id, String why) {
        var table = new EndpointTable(tx);
        for (Endpoint endpoint : table.with(id)) {
            boolean candidate = endpoint.openRollout().isPresent()
                    && endpoint.ids(Member.Role.CANDIDATE).contains(id);
            table.save(
                    candidate ? endpoint.rolledBack(tx.now()) : endpoint.without(id),
                    actor,
                    candidate ? Event.of(EventType.ROLLED_BACK) : Event.other("member left"),
                    id + " left: " + why + ".");
        }
    }

    /**
     * Gives a new version the old one's weight wherever that is a member.
     *
     * @param submissions reads one
     * @return why it could not, for each endpoint where it could not
     */
    public List<String> handOver(SubmissionId old, SubmissionId next, Function<SubmissionId, Submission> submissions) {
        var table = new EndpointTable(tx);
        var refusals = new ArrayList<String>();
        for (Endpoint endpoint : table.with(old)) {
            if (!endpoint.ids(Member.Role.MEMBER).contains(old)) {
                continue;
            }
            Endpoint changed = endpoint.withPlaces(endpoint.places().stream()
                    .map(place -> place.submission().equals(old) ? new Member(next, place.weight()) : place)
                    .toList());
            Optional.ofNullable(endpoint.gateway())
                    .flatMap(gateway -> gateway.objection(changed.traffic().stream()
                            .map(Member::submission)
                            .map(submissions)
                            .toList()))
                    .ifPresentOrElse(
                            refusals::add,
                            () -> table.save(
                                    changed,
                                    actor,
                                    Event.other("member replaced"),
                                    next + " took the place of " + old + "."));
        }
        return refusals;
    }

    /** For a target that is given up, or a workspace that is split off: nothing is asked of any cluster. */
    public void abandon(Predicate<SubmissionId> gone, String why) {
        var table = new EndpointTable(tx);
        for (Endpoint endpoint : table.all()) {
            if (endpoint.ids(Member.Role.MEMBER).stream().allMatch(gone)) {
                table.remove(endpoint, actor, why);
                table.forget(endpoint.name());
                new ClaimTable(tx).dropAll(endpoint.name().key());
            } else {
                endpoint.places().stream().map(Member::submission).filter(gone).forEach(id -> leave(id, why));
            }
        }
    }
}
