package dev.paddock.model.endpoint;

import dev.paddock.model.endpoint.rollout.Rollout;
import dev.paddock.model.subject.EndpointName;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.subject.Topic;
import dev.paddock.model.text.Sentences;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A name with weighted submissions behind it.
 *
 * @param sticky whether a caller's {@code user} stays with one member
 * @param gateway null where engines serve it
 * @param places every submission that has a role in it
 * @param rollout the latest; null if there has been none
 */
public record Endpoint(
        EndpointName name,
        boolean sticky,
        @Nullable Gateway gateway,
        List<Member> places,
        @Nullable Rollout rollout) {
    public static final Topic TOPIC = new Topic("endpoints");

    /** A gateway's rule takes 16 backends, and one is kept for a candidate. */
    public static final int MAX_MEMBERS = 15;

    public Endpoint {
        places = List.copyOf(places);
    }

    public List<Member> with(Member.Role role) {
        return places.stream().filter(place -> place.role() == role).toList();
    }

    public List<SubmissionId> ids(Member.Role role) {
        return with(role).stream().map(Member::submission).toList();
    }

    public Optional<Rollout> openRollout() {
        return Optional.ofNullable(rollout).filter(latest -> latest.state().open());
    }

    /** Those that take traffic now. A candidate gets its percent, and the members divide the rest. */
    public List<Member> traffic() {
        List<Member> members = with(Member.Role.MEMBER);
        Member candidate = with(Member.Role.CANDIDATE).stream().findFirst().orElse(null);
        if (candidate == null) {
            return members;
        }
        int scale = members.size() == 1 ? 1 : 100;
        double rest = (100.0 - candidate.weight())
                * scale
                / members.stream().mapToInt(Member::weight).sum();
        return Stream.concat(
                        members.stream()
                                .map(member -> new Member(
                                        member.submission(), (int) Math.max(1, Math.round(member.weight() * rest)))),
                        Stream.of(new Member(
                                candidate.submission(), Member.Role.CANDIDATE, candidate.weight() * scale, null)))
                .toList();
    }

    /** From 0 to 1. */
    public double share(SubmissionId id) {
        List<Member> traffic = traffic();
        return traffic.stream()
                        .filter(member -> member.submission().equals(id))
                        .mapToDouble(Member::weight)
                        .sum()
                / Math.max(1, traffic.stream().mapToInt(Member::weight).sum());
    }

    /** Who serves it, such as "a_v1 90% and a_v2 10%". */
    public String describeTraffic() {
        List<Member> traffic = traffic();
        return Sentences.list(traffic.stream()
                .map(member -> member.submission()
                        + (traffic.size() == 1 ? "" : " " + Math.round(100 * share(member.submission())) + "%"))
                .toList());
    }

    /** How callers reach it, in a few words. */
    public String describeRoute() {
        return gateway == null
                ? "through engines" + (sticky ? ", with each user on one member" : "")
                : "through the " + (gateway.isPublic() ? "public" : "private") + " gateway of " + gateway.target()
                        + (gateway.address() == null ? "" : " at " + gateway.address());
    }

    public Endpoint withPlaces(List<Member> others) {
        return new Endpoint(name, sticky, gateway, others, rollout);
    }

    public Endpoint withRollout(Rollout next) {
        return new Endpoint(name, sticky, gateway, places, next);
    }

    /** With these as its members. What was on standby can no longer be rolled back to, and stays warm until its time is up. */
    public Endpoint withMembers(List<Member> members) {
        List<SubmissionId> ids = members.stream().map(Member::submission).toList();
        return withPlaces(Stream.concat(
                        members.stream(),
                        places.stream()
                                .filter(place -> !place.role().takesTraffic() && !ids.contains(place.submission()))
                                .map(place -> place.as(Member.Role.RETIRING, place.warmUntil())))
                .toList());
    }

    public Endpoint without(SubmissionId id) {
        return withPlaces(
                places.stream().filter(place -> !place.submission().equals(id)).toList());
    }

    /** With this rollout under way, and its candidate at the share of its step. */
    public Endpoint rolling(Rollout open) {
        return withMembers(Stream.concat(
                                with(Member.Role.MEMBER).stream(),
                                Stream.of(new Member(open.submission(), Member.Role.CANDIDATE, open.percent(), null)))
                        .toList())
                .withRollout(open);
    }

    /** The candidate takes all traffic, and the members go on standby. */
    public Endpoint promoted(Instant now) {
        Rollout open = openRollout().orElseThrow();
        return withPlaces(places.stream()
                        .map(place -> switch (place.role()) {
                            case CANDIDATE -> new Member(place.submission(), 100);
                            case MEMBER ->
                                place.as(
                                        Member.Role.STANDBY,
                                        now.plus(open.plan().keepWarm()));
                            case STANDBY, RETIRING -> place;
                        })
                        .toList())
                .withRollout(open.ended(Rollout.State.PROMOTED, now));
    }

    /** As it was before its latest rollout, whether that is under way or has been promoted. */
    public Endpoint rolledBack(Instant now) {
        Rollout latest = Objects.requireNonNull(rollout);
        Endpoint before = latest.state().open()
                ? without(latest.submission())
                : withMembers(with(Member.Role.STANDBY).stream()
                        .map(place -> place.as(Member.Role.MEMBER, null))
                        .toList());
        return before.withRollout(latest.ended(Rollout.State.ROLLED_BACK, now));
    }
}
