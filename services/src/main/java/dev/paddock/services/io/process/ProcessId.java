package dev.paddock.services.io.process;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Instant;
import java.util.Optional;

/**
 * Names one process for good: a pid alone is reused, and means nothing on another host.
 *
 * @param start when it started, in a form that a change of the clock does not move
 */
public record ProcessId(String host, long pid, String start) {
    private static final String THIS_HOST = hostName();

    public static ProcessId current() {
        return of(ProcessHandle.current().pid()).orElseThrow();
    }

    /** Empty if no such process is running. */
    public static Optional<ProcessId> of(long pid) {
        Optional<String> start = LinuxProcess.AVAILABLE
                ? LinuxProcess.of(pid).map(LinuxProcess::start)
                : ProcessHandle.of(pid)
                        .flatMap(process -> process.info().startInstant())
                        .map(Instant::toString);
        return start.map(time -> new ProcessId(THIS_HOST, pid, time));
    }

    /** The process, if it is running here. The host is not compared, so that renaming a computer loses nothing. */
    public Optional<ProcessHandle> handle() {
        return of(pid).filter(now -> now.start.equals(start)).flatMap(_ -> ProcessHandle.of(pid));
    }

    /** Whether it is known to have ended. Nothing is known of another host's process. */
    public boolean ended() {
        return host.equals(THIS_HOST) && handle().isEmpty();
    }

    /** Whether it belongs to another computer, where it can be neither seen nor ended. */
    public boolean elsewhere() {
        return !host.equals(THIS_HOST) && handle().isEmpty();
    }

    private static String hostName() {
        // The kernel's answer needs no name server.
        return LinuxProcess.read("sys/kernel/hostname").orElseGet(() -> {
            try {
                return InetAddress.getLocalHost().getHostName();
            } catch (UnknownHostException e) {
                return "localhost";
            }
        });
    }
}
