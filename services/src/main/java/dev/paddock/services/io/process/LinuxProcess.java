package dev.paddock.services.io.process;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A running process as {@code /proc} describes it. The JDK counts a zombie as alive, and derives start times from the
 * wall clock, so that they shift when it is set.
 */
record LinuxProcess(long session, String start) {
    private static final String BOOT = read("sys/kernel/random/boot_id").orElse("");
    static final boolean AVAILABLE = read("self/stat").isPresent();

    static Optional<LinuxProcess> of(long pid) {
        // The name, in brackets, may hold anything. After it come the state (0), session (3) and start ticks (19).
        return read(pid + "/stat")
                .map(stat -> stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1))
                .filter(fields -> !fields[0].equals("Z") && !fields[0].equals("X"))
                .map(fields -> new LinuxProcess(Long.parseLong(fields[3]), BOOT + "/" + fields[19]));
    }

    /** What a session's leader left behind, such as workers that still hold a GPU. */
    static List<ProcessHandle> inSession(long leader, Path folder) {
        if (!AVAILABLE) {
            return List.of();
        }
        try (var all = ProcessHandle.allProcesses()) {
            // Session numbers are reused like pids, so the working folder must be ours as well.
            return all.filter(process -> of(process.pid())
                            .filter(found -> found.session == leader)
                            .isPresent())
                    .filter(process -> worksIn(process, folder))
                    .toList();
        }
    }

    /** The leaders of sessions, each with the file that it writes its output to. The kernel marks a deleted one. */
    static Map<Long, String> leadersOutputs() {
        var outputs = new HashMap<Long, String>();
        try (var all = ProcessHandle.allProcesses()) {
            all.map(ProcessHandle::pid)
                    .filter(pid -> of(pid).filter(found -> found.session == pid).isPresent())
                    .forEach(pid -> {
                        try {
                            outputs.put(
                                    pid,
                                    Files.readSymbolicLink(Path.of("/proc/" + pid + "/fd/1"))
                                            .toString());
                        } catch (IOException _) {
                            // Another user's, or ended since.
                        }
                    });
        }
        return outputs;
    }

    static Optional<String> read(String name) {
        try {
            return Optional.of(Files.readString(Path.of("/proc", name), StandardCharsets.ISO_8859_1)
                            .strip())
                    .filter(text -> !text.isEmpty());
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private static boolean worksIn(ProcessHandle process, Path folder) {
        try {
            return Files.isSameFile(Path.of("/proc/" + process.pid() + "/cwd"), folder);
        } catch (IOException e) {
            return false;
        }
    }
}
