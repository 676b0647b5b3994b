package dev.paddock.services.io.process;

import static java.util.Objects.requireNonNull;

import dev.paddock.services.io.Json;
import dev.paddock.services.io.Pause;
import dev.paddock.services.io.SafeFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A process that outlives Paddock and that any later Paddock can find. It owns a folder, which holds its id and its
 * output, and exists for as long as that folder does.
 */
public final class DetachedProcess {
    private static final String OUTPUT = "output.log";
    private static final String DELETED = " (deleted)";
    private static final Duration GRACE = Duration.ofSeconds(5);
    private static final Duration POLL = Duration.ofMillis(25);

    /**
     * The child waits here until its id is on disk. If Paddock dies first, the pipe closes and the program never runs,
     * so no process can exist without a record. Its own session keeps Ctrl-C and a closing terminal away from it.
     */
    private static final String GATE = """
            trap '' HUP INT
            read -r _ || exit 1
            if command -v setsid >/dev/null; then exec setsid "$@" </dev/null; fi
            exec "$@" </dev/null
            """;

    private final Path folder;

    public DetachedProcess(Path folder) {
        this.folder = folder;
    }

    public Path folder() {
        return folder;
    }

    public Path output() {
        return folder.resolve(OUTPUT);
    }

    /** The names of those that run in the folders two levels below {@code root}. */
    public static List<String> runningUnder(Path root) {
        return LinuxProcess.leadersOutputs().values().stream()
                .map(Path::of)
                .filter(output -> output.startsWith(root) && output.endsWith(OUTPUT))
                .map(output -> output.getName(output.getNameCount() - 2).toString())
                .sorted()
                .toList();
    }

    /** The folder that it runs in, if that is the same one in another copy of the workspace. Only Linux can tell. */
    public Optional<Path> runningElsewhere() {
        return namesakes("")
                .map(Map.Entry::getValue)
                .map(Path::of)
                .filter(other -> !isOutput(other))
                .map(Path::getParent)
                .findFirst();
    }

    /** Whether it has a folder, or runs on although its folder has been deleted. */
    public boolean exists() {
        return Files.exists(folder) || namesakes(DELETED).findAny().isPresent();
    }

    /** Empty if it was never started, or has been removed. */
    public Optional<ProcessId> id() {
        return Json.readFile(idFile(), ProcessId.class);
    }

    /**
     * Starts it, unless it has been started and not removed since.
     *
     * @param prepare writes into the fresh folder whatever the program needs, and says what to run
     */
    public void start(Supplier<Launch> prepare) {
        locked(() -> {
            if (id().isEmpty()) {
                SafeFiles.deleteTree(folder);
                try {
                    Files.createDirectories(folder);
                    spawn(prepare.get());
                } catch (IOException e) {
                    throw new UncheckedIOException(
                            "Could not start " + folder.getFileName() + ": " + SafeFiles.reason(e) + ".", e);
                }
            }
        });
    }

    /** Ends it and its children, by force if need be, and deletes the folder once they are seen gone. */
    public void remove() {
        if (!exists()) {
            return;
        }
        List<ProcessId> family = family();
        if (!end(family, ProcessHandle::destroy) && !end(family, ProcessHandle::destroyForcibly)) {
            return;
        }
        locked(() -> {
            // Someone else may have removed it and started another meanwhile.
            if (family().isEmpty()) {
                SafeFiles.deleteTree(folder);
            }
        });
    }

    private void spawn(Launch launch) throws IOException {
        var command = new ArrayList<>(List.of("/bin/sh", "-c", GATE, "paddock"));
        command.addAll(launch.command());
        var builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(output().toFile()));
        builder.environment().clear();
        builder.environment().putAll(launch.environment());
        Process process = builder.start();
        try (OutputStream gate = process.getOutputStream()) {
            Json.writeFile(
                    idFile(), ProcessId.of(process.pid()).orElseThrow(() -> new IOException("it ended at once")));
            gate.write('\n');
        }
    }

    /** Processes whose output goes to a folder of the same workspace id, kind and name. */
    private Stream<Map.Entry<Long, String>> namesakes(String mark) {
        String ending =
                "/" + output().subpath(Math.max(0, output().getNameCount() - 4), output().getNameCount()) + mark;
        return LinuxProcess.leadersOutputs().entrySet().stream()
                .filter(leader -> leader.getValue().endsWith(ending));
    }

    private boolean isOutput(Path file) {
        try {
            return Files.isSameFile(file, output());
        } catch (IOException e) {
            return false;
        }
    }

    private List<ProcessId> family() {
        return Stream.concat(
                        id().stream(), namesakes(DELETED).flatMap(leader -> ProcessId.of(leader.getKey()).stream()))
                .flatMap(id -> Stream.concat(
                        id.handle().stream().flatMap(leader -> Stream.concat(Stream.of(leader), leader.descendants())),
                        LinuxProcess.inSession(id.pid(), folder).stream()))
                .flatMap(process -> ProcessId.of(process.pid()).stream())
                .distinct()
                .toList();
    }

    private static boolean end(List<ProcessId> family, Consumer<ProcessHandle> signal) {
        family.forEach(id -> id.handle().ifPresent(signal));
        long deadline = System.nanoTime() + GRACE.toNanos();
        while (!family.stream().allMatch(ProcessId::ended)) {
            if (System.nanoTime() > deadline) {
                return false;
            }
            Pause.of(POLL);
        }
        return true;
    }

    private Path idFile() {
        return folder.resolve("process.json");
    }

    private void locked(Runnable work) {
        try {
            Files.createDirectories(requireNonNull(folder.getParent()));
        } catch (IOException e) {
            throw new UncheckedIOException("Could not create " + folder + ": " + SafeFiles.reason(e) + ".", e);
        }
        SafeFiles.locked(folder.resolveSibling(".lock"), work);
    }
}
