package dev.paddock.services.targets.kubernetes.client;

import java.time.Instant;

/**
 * How far one container's log has been read. The cluster can only start at a whole second, and stdout and stderr may
 * be out of order by a little, so the lines from that second on are counted and the last one's time confirms the count.
 *
 * @param second where to ask the cluster to start, in seconds since 1970
 * @param lines how many lines from there on have been read
 * @param last the timestamp of the last of them
 */
public record LogPosition(long second, int lines, String last) {
    public static final LogPosition START = new LogPosition(0, 0, Instant.EPOCH.toString());
}
