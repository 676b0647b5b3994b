package dev.paddock.services.endpoint.records;

import dev.paddock.model.endpoint.Traffic;
import dev.paddock.model.monitoring.Buckets;
import dev.paddock.model.monitoring.TimeRange;
import dev.paddock.model.subject.EndpointName;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.db.Transaction;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What engines have counted of their endpoints' requests. */
public record TrafficTable(Transaction tx) {
    private static final Duration KEPT = Duration.ofHours(1);

    /** What one member was asked, up to a time. */
    public record Entry(SubmissionId submission, Instant at, Traffic traffic) {}

    private record Row(
            SubmissionId submission, Instant recordedAt, long requests, long errors, long micros, String histogram) {}

    /** It takes the time of the commit, so that what an outage of the store has delayed is still read. */
    public void add(EndpointName endpoint, SubmissionId submission, Traffic traffic) {
        Buckets latency = traffic.latency();
        String histogram = IntStream.rangeClosed(0, latency.bounds().size())
                .filter(bucket -> latency.count(bucket) > 0)
                .mapToObj(bucket -> bucket + ":" + latency.count(bucket))
                .collect(Collectors.joining(" "));
        tx.sql()
                .execute(
                        "INSERT INTO endpoint_traffic (endpoint, submission, recorded_at, requests, errors, micros, histogram) VALUES (?, ?, ?, ?, ?, ?, ?)",
                        endpoint.value(),
                        submission,
                        tx.now(),
                        traffic.requests(),
                        traffic.errors(),
                        traffic.micros(),
                        histogram);
    }

    /** After the range's start and up to its end, the oldest first. */
    public List<Entry> of(EndpointName endpoint, TimeRange range) {
        return tx.sql()
                .select(
                        "SELECT * FROM endpoint_traffic WHERE endpoint = ? AND recorded_at > ? AND recorded_at <= ? ORDER BY recorded_at",
                        endpoint.value(),
                        range.from(),
                        range.to())
                .mapTo(Row.class)
                .map(row -> new Entry(
                        row.submission(),
                        row.recordedAt(),
                        new Traffic(row.requests(), row.errors(), row.micros(), buckets(row.histogram()))))
                .list();
    }

    /** A rollout keeps what it has read. */
    public void expire() {
        tx.sql()
                .execute(
                        "DELETE FROM endpoint_traffic WHERE recorded_at < ?",
                        tx.now().minus(KEPT));
    }

    private static Buckets buckets(String histogram) {
        long[] counts = new long[Traffic.BOUNDS.size() + 1];
        Stream.of(histogram.split(" "))
                .filter(pair -> !pair.isEmpty())
                .map(pair -> pair.split(":", 2))
                .forEach(pair -> counts[Integer.parseInt(pair[0])] = Long.parseLong(pair[1]));
        return new Buckets(Traffic.BOUNDS, counts);
    }
}
