package dev.paddock.services.monitoring;

import dev.paddock.model.monitoring.DeploymentStatus;
import dev.paddock.model.monitoring.Metric;
import dev.paddock.model.monitoring.MetricPoint;
import dev.paddock.model.monitoring.Replica;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What was learnt of a deployment's replicas in one look, from either source.
 *
 * @param points of single replicas, in any order
 * @param note why its metrics are not counted, if they are not
 * @param interval the seconds between two scrapes
 * @param readUntil null if nothing was read
 */
record Readings(
        List<DeploymentStatus.ReplicaStatus> replicas,
        List<MetricPoint> points,
        @Nullable String note,
        int interval,
        @Nullable Instant readUntil) {
    static final String MIXED =
            "Its metrics come from several processes in turn, as through a load balancer, so nothing is counted. Watch each server at its own address.";

    static DeploymentStatus.ReplicaStatus status(
            Replica replica, @Nullable String failure, Duration stalled, MetricPoint point) {
        return new DeploymentStatus.ReplicaStatus(
                replica,
                failure,
                stalled.toSeconds(),
                point.perSecond(Metric.REQUESTS),
                point.count(Metric.RUNNING),
                point.count(Metric.WAITING),
                point.count(Metric.CACHE_PERMILLE),
                point.count(Metric.PROBE_MILLIS));
    }
}
