package dev.paddock.services.targets.local;

import dev.paddock.model.engine.StageException;
import dev.paddock.model.targets.Inventory;
import dev.paddock.services.io.SafeFiles;
import dev.paddock.services.io.process.DetachedProcess;
import dev.paddock.services.io.process.ProcessId;
import dev.paddock.services.targets.Workloads;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Jobs or servers as detached processes, each in a folder of its name. */
abstract class LocalWorkloads implements Workloads {
    private final Path folder;

    LocalWorkloads(Path folder) {
        this.folder = folder;
    }

    @Override
    public boolean exists(String name) {
        return process(name).exists() || process(name).runningElsewhere().isPresent();
    }

    @Override
    public Output output(String name, String cursor) {
        DetachedProcess process = process(name);
        return process.id()
                .map(id -> OutputFile.read(process.output(), id.pid() + "@" + id.start(), cursor, id.ended()))
                .orElse(new Output(List.of(), cursor));
    }

    @Override
    public void remove(String name) {
        DetachedProcess process = process(name);
        process.id().ifPresent(id -> requireHere(process, id));
        process.runningElsewhere().ifPresent(other -> {
            throw StageException.blocked(
                    name + " runs in " + other + ", which belongs to another copy of this workspace.",
                    "Deactivate it with that copy, then try again.");
        });
        process.remove();
    }

    /** All that have a folder. */
    Stream<Inventory.Resource> list(Inventory.Resource.Type kind) {
        return SafeFiles.folders(folder).stream().map(each -> {
            String name = String.valueOf(each.getFileName());
            String state = process(name)
                    .id()
                    .filter(id -> !id.ended())
                    .map(id -> "running as process " + id.pid())
                    .orElse("stopped");
            return new Inventory.Resource(kind, name, each.toString(), state, null);
        });
    }

    DetachedProcess process(String name) {
        return new DetachedProcess(folder.resolve(name));
    }

    /** Whether it runs; empty if it was never started. */
    static Optional<Boolean> running(DetachedProcess process) {
        return process.id().map(id -> {
            requireHere(process, id);
            return !id.ended();
        });
    }

    /** A workspace on a shared disk may hold another computer's processes, which can be neither seen nor ended. */
    private static void requireHere(DetachedProcess process, ProcessId id) {
        if (id.elsewhere()) {
            throw StageException.blocked(
                    process.folder().getFileName() + " was started on another computer, " + id.host() + ".",
                    "Use Paddock there. If that computer is gone or was renamed, delete " + process.folder()
                            + " and try again.");
        }
    }
}
