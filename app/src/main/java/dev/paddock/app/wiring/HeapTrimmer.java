package dev.paddock.app.wiring;

import java.time.Duration;

/**
 * Keeps a process that runs for weeks small. The serial collector enlarges its old generation, up to a quarter of the
 * computer's memory, before it collects there, and every scrape leaves a little in it.
 */
final class HeapTrimmer {
    static final Duration INTERVAL = Duration.ofSeconds(10);

    /** Above the young generation of the installed application, so that its filling alone sets nothing off. */
    private static final long SLACK_BYTES = 96_000_000;

    private long live = used();

    void trimIfGrown() {
        // In proportion to what is live, so that a large import is not stopped again and again.
        if (used() > live + Math.max(SLACK_BYTES, live)) {
            System.gc();
            live = used();
        }
    }

    private static long used() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
