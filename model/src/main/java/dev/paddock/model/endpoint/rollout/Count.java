package dev.paddock.model.endpoint.rollout;

/**
 * Requests of one side of a rollout.
 *
 * @param micros the latencies of its replies, added up
 */
public record Count(long requests, long errors, long micros) {
    public static final Count NONE = new Count(0, 0, 0);

    public Count plus(Count other) {
        return new Count(requests + other.requests, errors + other.errors, micros + other.micros);
    }

    long replies() {
        return requests - errors;
    }

    double errorRatio() {
        return (double) errors / Math.max(1, requests);
    }

    double meanSeconds() {
        return micros / 1e6 / Math.max(1, replies());
    }
}
