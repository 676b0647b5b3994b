package dev.paddock.model.deployment;

import dev.paddock.model.subject.SubmissionId;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of time for which a submission used a server.
 *
 * @param endsAt null while it goes on
 */
public record ServerShare(
        SubmissionId submission, Instant startsAt, @Nullable Instant endsAt) {
    /** Divides a stretch of a server's time, each moment equally among those who used it then. What nobody used goes to its creator. */
    public static Map<SubmissionId, Double> seconds(
            List<ServerShare> shares, Instant from, Instant to, SubmissionId creator) {
        List<Instant> cuts = Stream.concat(
                        Stream.of(from, to),
                        shares.stream()
                                .flatMap(share ->
                                        Stream.concat(Stream.of(share.startsAt), Stream.ofNullable(share.endsAt))))
                .filter(time -> !time.isBefore(from) && !time.isAfter(to))
                .distinct()
                .sorted()
                .toList();
        var seconds = new HashMap<SubmissionId, Double>();
        for (int i = 1; i < cuts.size(); i++) {
            Instant start = cuts.get(i - 1);
            double length = Duration.between(start, cuts.get(i)).toMillis() / 1000.0;
            List<SubmissionId> users = shares.stream()
                    .filter(share ->
                            !share.startsAt.isAfter(start) && (share.endsAt == null || share.endsAt.isAfter(start)))
                    .map(ServerShare::submission)
                    .toList();
            (users.isEmpty() ? List.of(creator) : users)
                    .forEach(user -> seconds.merge(user, length / Math.max(1, users.size()), Double::sum));
        }
        return seconds;
    }
}
