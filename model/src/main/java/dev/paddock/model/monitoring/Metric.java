package dev.paddock.model.monitoring;

import java.util.List;
import java.util.function.LongBinaryOperator;

/**
 * A whole number that is kept for each step of time. Each adds up over time, so that a rollup is a sum: a level is
 * read by dividing it by the count that goes with it. The store keeps them by position, so add new ones at the end.
 */
public enum Metric {
    /** How long the counts took to accrue. */
    SECONDS(Math::min),
    /** Of the server's own requests, failed ones included. Each candidate of a reply is one. */
    REQUESTS,
    REPLIES,
    ERRORS,
    PROMPT_TOKENS,
    GENERATED_TOKENS,
    LATENCY_MILLIS,
    RESTARTS,
    /** Those of the replicas that were read. */
    GPU_SECONDS,
    IDLE_GPU_SECONDS,
    /** The count for the next three. */
    READINGS(Math::max),
    RUNNING,
    WAITING,
    /** Of the fullest replica. */
    CACHE_PERMILLE(Math::max),
    /** Those that were answered, and the count for the next. */
    PROBES,
    PROBE_MILLIS,
    FAILED_PROBES,
    /** The count for the next two. */
    LOOKS(Math::max),
    READY(Math::max),
    DESIRED(Math::max),
    /** One for each GPU and reading, and the count for the next two. */
    GPU_READINGS,
    GPU_PERCENT,
    GPU_MEBIBYTES;

    public static final List<Metric> ALL = List.of(values());

    @SuppressWarnings("ImmutableEnumChecker") // Each is a pure function.
    final LongBinaryOperator acrossReplicas;

    Metric() {
        this(Long::sum);
    }

    Metric(LongBinaryOperator acrossReplicas) {
        this.acrossReplicas = acrossReplicas;
    }
}
