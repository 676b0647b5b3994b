package dev.paddock.services.workspace;

import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.problem.ConflictException;
import dev.paddock.services.db.Copy;
import dev.paddock.services.db.Scratch;
import dev.paddock.services.db.Sqlite;
import dev.paddock.services.db.Store;
import dev.paddock.services.db.StoreException;
import dev.paddock.services.io.SafeFiles;
import dev.paddock.services.io.Secrets;
import dev.paddock.services.submission.SubmissionQuery;
import dev.paddock.services.submission.SubmissionSearch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts a backup in the place of a workspace's database, which need not be readable. */
public record Restore(Workspace workspace, Secrets secrets) {
    private static final List<String> PARTS = List.of("", "-wal");

    /** @param kept where the database that was there is now; null if there was none */
    public record Restored(long rows, @Nullable Path kept) {}

    /** @throws BadInputException with nothing changed, unless the backup is whole and the workspace is free */
    public Restored from(Path backup) {
        if (!Files.isRegularFile(backup)) {
            throw new BadInputException(
                    "There is no file " + backup + ". Name one that `paddock workspace backup` wrote.");
        }
        try (Scratch scratch = Scratch.beside(workspace.database());
                Store source = open(backup, scratch)) {
            if (workspace.settings().database() != null) {
                try (Store team = workspace.openStore(secrets)) {
                    return new Restored(
                            source.read(from -> team.write(to -> {
                                long rows = Copy.all(from, to, () -> false);
                                LocalTargetAdoption.adopt(to);
                                return rows;
                            })),
                            null);
                }
            }
            Path draft = scratch.folder().resolve("restored.db");
            long rows;
            try (Store restored = Store.open(draft, source::now, secrets)) {
                rows = source.read(from -> restored.write(to -> Copy.all(from, to, () -> false)));
            }
            new Sqlite(draft).sealAsBackup();
            requireReplaceable(source.workspaceId());
            return new Restored(rows, replaceWith(draft, source.now()));
        } catch (IOException e) {
            throw new UncheckedIOException("Could not restore " + backup + ": " + SafeFiles.reason(e) + ".", e);
        }
    }

    /** A copy of it, since opening may migrate it. */
    private Store open(Path backup, Scratch scratch) throws IOException {
        Path copy = Files.copy(backup, scratch.folder().resolve("backup.db"));
        // A plain copy of a live database has its latest changes there. Beside the workspace's own, it may be
        // another's.
        if (Files.exists(Path.of(backup + "-wal"))
                && !backup.toAbsolutePath().normalize().equals(workspace.database())) {
            Files.copy(Path.of(backup + "-wal"), Path.of(copy + "-wal"));
        }
        try {
            try (var file = new Sqlite(copy)) {
                if (!file.holdsWorkspace() || file.damage().isPresent()) {
                    throw notABackup(backup);
                }
            }
            return Store.open(copy, InstantSource.system(), secrets);
        } catch (StoreException e) {
            throw e.isOutage() ? e : notABackup(backup);
        } catch (BadInputException e) {
            throw new BadInputException(String.valueOf(e.getMessage()).replace(copy.toString(), backup.toString()));
        }
    }

    private void requireReplaceable(String id) {
        if (workspace.hasDatabase() && new Sqlite(workspace.database()).inUse()) {
            throw new ConflictException("A window, an engine or a command has " + workspace.folder()
                    + " open. Close it, then restore again.");
        }
        if (!workspace.hasDatabase()) {
            return;
        }
        try (Store current = Store.open(workspace.database(), InstantSource.system(), secrets)) {
            if (!current.workspaceId().equals(id)
                    && !current.read(tx -> new SubmissionSearch(tx).counts(SubmissionQuery.ALL))
                            .isEmpty()) {
                throw new ConflictException(
                        "That backup is of another workspace than " + workspace.folder()
                                + ", whose submissions would be lost from sight. Restore it into an empty folder with --workspace.");
            }
        } catch (ConflictException e) {
            throw e;
        } catch (StoreException | BadInputException _) {
            // A database that cannot be opened is what a restore is for, and it is kept.
        }
    }

    private @Nullable Path replaceWith(Path draft, Instant now) throws IOException {
        Path database = workspace.database();
        Path kept = Path.of(database + ".before-" + now.toString().replace(":", ""));
        boolean any = workspace.hasDatabase();
        for (String part : PARTS) {
            if (Files.exists(Path.of(database + part)) && (any || !part.isEmpty())) {
                Files.copy(Path.of(database + part), Path.of(kept + part));
            }
        }
        // Should this be cut short, the draft's mark keeps the old log from being played into it.
        SafeFiles.move(draft, database);
        Files.deleteIfExists(Path.of(database + "-shm"));
        Files.deleteIfExists(Path.of(database + "-wal"));
        return any ? kept : null;
    }

    private static BadInputException notABackup(Path file) {
        return new BadInputException(file + " is damaged, or is no backup of a workspace. Nothing was changed.");
    }
}
