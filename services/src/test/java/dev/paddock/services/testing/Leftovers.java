package dev.paddock.services.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The jobs and servers of a test's own workspace. */
public final class Leftovers {
    private Leftovers() {}

    /** By what the operating system says, not by Paddock's records. */
    public static List<ProcessHandle> running(Path workspace) {
        try (var all = ProcessHandle.allProcesses()) {
            return all.filter(process -> process.info().arguments().stream()
                            .flatMap(Stream::of)
                            .anyMatch(word ->
                                    word.startsWith(workspace.resolve("local-").toString())))
                    .toList();
        }
    }

    public static void end(Path workspace) {
        running(workspace).forEach(ProcessHandle::destroyForcibly);
        TestWorkspace.eventually().until(() -> running(workspace).isEmpty());
    }

    /** What the local target holds on disk. */
    public static List<Path> files(Path workspace) throws IOException {
        try (var files = Files.walk(workspace)) {
            return files.filter(file -> workspace.relativize(file).toString().startsWith("local-")
                            && Files.isRegularFile(file)
                            && !file.endsWith(".lock"))
                    .toList();
        }
    }
}
