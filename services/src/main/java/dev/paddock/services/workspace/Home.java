package dev.paddock.services.workspace;

import dev.paddock.services.db.Store;
import dev.paddock.services.db.WorkspaceTable;
import dev.paddock.services.io.Json;
import dev.paddock.services.io.SafeFiles;
import dev.paddock.services.io.process.ProcessId;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Where a workspace's folder was when it was last opened. The store keeps it, so that a copy of either can be told from
 * the original: two folders with one id would each take the other's servers for their own.
 *
 * @param inode stays the same when a computer or a folder is renamed
 */
record Home(String host, String folder, long inode) {
    /** Says whose a folder is, without opening its database. */
    static final String ID_FILE = ".workspace-id";

    static Home of(Path folder) {
        try {
            return new Home(ProcessId.current().host(), folder.toRealPath().toString(), (Long)
                    Files.getAttribute(folder, "unix:ino"));
        } catch (IOException e) {
            throw new UncheckedIOException("Could not read " + folder + ": " + SafeFiles.reason(e) + ".", e);
        }
    }

    static Optional<Home> recordedIn(Store store) {
        return store.read(tx -> new WorkspaceTable(tx).preference(key(store))).map(json -> Json.read(json, Home.class));
    }

    void recordIn(Store store) {
        store.update(tx -> new WorkspaceTable(tx).setPreference(key(store), Json.write(this)));
    }

    /** Whether the recorded folder is on this computer, and still holds the workspace. */
    boolean holds(String workspaceId) {
        return Json.readFile(Path.of(folder, ID_FILE), String.class)
                .filter(workspaceId::equals)
                .isPresent();
    }

    void markAsHolding(String workspaceId) {
        if (!holds(workspaceId)) {
            Json.writeFile(Path.of(folder, ID_FILE), workspaceId);
        }
    }

    /** Where the original is, if {@code here} is a copy of this folder. What has merely been moved has left nothing behind. */
    Optional<String> originalOf(Home here, String workspaceId) {
        if (!folder.equals(here.folder) && holds(workspaceId) && !isSameFolder(here)) {
            return Optional.of(folder);
        }
        return host.equals(here.host) || inode == here.inode ? Optional.empty() : Optional.of(folder + " on " + host);
    }

    private boolean isSameFolder(Home other) {
        try {
            return Files.isSameFile(Path.of(folder), Path.of(other.folder));
        } catch (IOException e) {
            return false;
        }
    }

    private static String key(Store store) {
        return "home " + store.localTarget();
    }
}
