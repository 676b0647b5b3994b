package dev.paddock.services.endpoint;

import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.endpoint.Endpoint;
import dev.paddock.model.endpoint.Gateway;
import dev.paddock.model.endpoint.Member;
import dev.paddock.model.endpoint.Traffic;
import dev.paddock.model.monitoring.MetricPoint;
import dev.paddock.model.monitoring.TimeRange;
import dev.paddock.model.submission.Submission;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.deployment.TestTrafficTable;
import dev.paddock.services.endpoint.records.TrafficTable;
import dev.paddock.services.monitoring.metrics.MetricTable;
import dev.paddock.services.monitoring.metrics.Resolution;
import dev.paddock.services.submission.SubmissionSearch;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Reads what an endpoint's members were asked: as engines counted it, or for a gateway from the servers' own metrics. */
record EndpointTraffic(Transaction tx, Endpoint endpoint) {
    /** How long after a moment its counts are all in the store. */
    Duration delay() {
        return Duration.ofSeconds(endpoint.gateway() == null ? 1 : 3 * MetricPoint.TICK);
    }

    /** After the range's start and up to its end, the oldest first. The times at which Paddock tested any member are left out for all. */
    List<TrafficTable.Entry> within(TimeRange range) {
        Gateway gateway = endpoint.gateway();
        if (gateway == null) {
            return new TrafficTable(tx).of(endpoint.name(), range);
        }
        Collection<Submission> members = new SubmissionSearch(tx)
                .submissions(endpoint.traffic().stream().map(Member::submission).toList())
                .values();
        Map<DeploymentKey, List<TimeRange>> tests = new TestTrafficTable(tx).on(gateway.target(), range.from());
        List<TimeRange> tested = members.stream()
                .flatMap(member -> tests.getOrDefault(member.deploymentKey(), List.of()).stream())
                .toList();
        return members.stream()
                .flatMap(member -> new MetricTable(tx)
                        .read(member.deploymentKey(), range, Resolution.TICKS).stream()
                                .map(point -> new TrafficTable.Entry(
                                        member.id(), Instant.ofEpochSecond(point.time()), Traffic.of(point))))
                .filter(entry -> entry.at().isAfter(range.from())
                        && !entry.at().isAfter(range.to())
                        && tested.stream().noneMatch(test -> test.contains(entry.at())))
                .sorted(Comparator.comparing(TrafficTable.Entry::at))
                .toList();
    }
}
