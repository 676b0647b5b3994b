package dev.paddock.model.endpoint;

import dev.paddock.model.fields.Fields;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.subject.SubmissionId;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A submission's place in an endpoint.
 *
 * @param weight among the members; for a candidate, its percent of all traffic
 * @param warmUntil when it is to be deactivated; null unless it has been replaced
 */
public record Member(
        SubmissionId submission,
        Role role,
        int weight,
        @Nullable Instant warmUntil) {
    public static final int MAX_WEIGHT = 10_000;
    private static final int USUAL_WEIGHT = 100;

    /** The store keeps these names. */
    public enum Role {
        MEMBER,
        /** The new version of a rollout that is under way. */
        CANDIDATE,
        /** Replaced by the latest rollout, and kept warm for a rollback. */
        STANDBY,
        /** Replaced earlier, and left running until its time is up. */
        RETIRING;

        public boolean takesTraffic() {
            return this == MEMBER || this == CANDIDATE;
        }
    }

    public Member(SubmissionId submission, int weight) {
        this(submission, Role.MEMBER, weight, null);
    }

    /** Reads {@code ID} or {@code ID=WEIGHT}. */
    public static Member parse(String text) {
        String[] parts = text.strip().split("\\s*=\\s*", 2);
        if (parts.length == 2 && (!parts[1].matches("\\d{1,5}") || Integer.parseInt(parts[1]) > MAX_WEIGHT)) {
            throw new BadInputException(
                    Fields.quote(text) + " has no valid weight. Give a whole number from 0 to " + MAX_WEIGHT + ".");
        }
        return new Member(SubmissionId.parse(parts[0]), parts.length == 2 ? Integer.parseInt(parts[1]) : USUAL_WEIGHT);
    }

    public Member as(Role other, @Nullable Instant until) {
        return new Member(submission, other, weight, until);
    }

    @Override
    public String toString() {
        return submission + "=" + weight;
    }
}
