package dev.paddock.services.inference;

import java.time.Duration;

/** One time limit shared by the calls that make up a request. */
record Deadline(Duration limit, long startNanos) {
    static Deadline in(Duration limit) {
        return new Deadline(limit, System.nanoTime());
    }

    /** This one, or a new one of {@code other} if that ends first. */
    Deadline orSooner(Duration other) {
        return other.toNanos() < nanosLeft() ? in(other) : this;
    }

    /** At least 1, because OkHttp reads 0 as "no limit". */
    long nanosLeft() {
        return Math.max(1, limit.toNanos() - (System.nanoTime() - startNanos));
    }
}
