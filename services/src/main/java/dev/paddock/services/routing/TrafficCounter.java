package dev.paddock.services.routing;

import dev.paddock.model.endpoint.Traffic;
import dev.paddock.model.monitoring.Buckets;
import dev.paddock.model.subject.EndpointName;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.db.Store;
import dev.paddock.services.endpoint.records.TrafficTable;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Counts each member's requests in memory, and hands the counts to the store when it can. */
final class TrafficCounter {
    private record Key(EndpointName endpoint, SubmissionId submission) {}

    /** Changed only inside the map's {@code compute}. */
    private static final class Counts {
        final long[] buckets = new long[Traffic.BOUNDS.size() + 1];
        long requests;
        long errors;
        long micros;
    }

    private final Map<Key, Counts> fresh = new ConcurrentHashMap<>();

    /** What the store has not yet taken. Used by one thread at a time. */
    private final Map<Key, Traffic> unsaved = new HashMap<>();

    /** @param latency null if it failed */
    void count(EndpointName endpoint, SubmissionId submission, @Nullable Duration latency) {
        fresh.compute(new Key(endpoint, submission), (_, known) -> {
            Counts counts = known == null ? new Counts() : known;
            counts.requests++;
            if (latency == null) {
                counts.errors++;
            } else {
                counts.micros += latency.toNanos() / 1000;
                counts.buckets[Buckets.bucketOf(Traffic.BOUNDS, latency.toNanos() / 1e9)]++;
            }
            return counts;
        });
    }

    void save(Store store) {
        for (Key key : List.copyOf(fresh.keySet())) {
            Counts counts = Objects.requireNonNull(fresh.remove(key));
            unsaved.merge(
                    key,
                    new Traffic(
                            counts.requests, counts.errors, counts.micros, new Buckets(Traffic.BOUNDS, counts.buckets)),
                    Traffic::plus);
        }
        if (!unsaved.isEmpty()) {
            store.update(tx -> unsaved.forEach(
                    (key, traffic) -> new TrafficTable(tx).add(key.endpoint(), key.submission(), traffic)));
            unsaved.clear();
        }
    }
}
