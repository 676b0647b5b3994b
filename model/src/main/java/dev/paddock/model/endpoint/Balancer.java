package dev.paddock.model.endpoint;

import dev.paddock.model.subject.EndpointName;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.text.Digests;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Puts an endpoint's members in the order in which one request tries them. Each comes first in proportion to its weight. It is
 * weighted rendezvous hashing, so when a weight grows, users move only to that member.
 */
public final class Balancer {
    private Balancer() {}

    /** @param key the same for all requests that are to stay together, and otherwise random */
    public static List<SubmissionId> order(List<Member> members, long key) {
        return members.size() == 1
                ? List.of(members.getFirst().submission())
                : members.stream()
                        .sorted(Comparator.comparingDouble(member -> -Math.log(draw(member, key)) / member.weight()))
                        .map(Member::submission)
                        .toList();
    }

    /** The same at every engine. */
    public static long keyOf(EndpointName endpoint, String user) {
        return HexFormat.fromHexDigitsToLong(Digests.sha256(endpoint + " " + user), 0, 16);
    }

    private static double draw(Member member, long key) {
        return new SplittableRandom(key
                        ^ new SplittableRandom(member.submission().toString().hashCode()).nextLong())
                .nextDouble();
    }
}
