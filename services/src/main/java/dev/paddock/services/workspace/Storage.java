package dev.paddock.services.workspace;

import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.subject.Subject;
import dev.paddock.model.text.Units;
import dev.paddock.services.db.ChangeTable;
import dev.paddock.services.db.Copy;
import dev.paddock.services.db.Scratch;
import dev.paddock.services.db.Sqlite;
import dev.paddock.services.db.Store;
import dev.paddock.services.db.WorkspaceTable;
import dev.paddock.services.endpoint.records.ClaimTable;
import dev.paddock.services.endpoint.records.TrafficTable;
import dev.paddock.services.engine.EngineTable;
import dev.paddock.services.history.EventTable;
import dev.paddock.services.history.OutboxTable;
import dev.paddock.services.io.Pause;
import dev.paddock.services.io.SafeFiles;
import dev.paddock.services.logs.LogRetention;
import dev.paddock.services.monitoring.metrics.MetricTable;
import dev.paddock.services.rating.VoteTable;
import dev.paddock.services.targets.TargetTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The store as a whole: backing it up, moving it to PostgreSQL, and keeping it from growing for ever. */
public final class Storage {
    public static final Duration TIDY_INTERVAL = Duration.ofMinutes(10);
    public static final int MAX_DAYS = 36_500;

    /**
     * @param retentionDays null for ever
     * @param copiedTo the team's database that has taken over from this one, if any has
     */
    public record Facts(
            String id,
            String database,
            String localTarget,
            @Nullable Integer retentionDays,
            @Nullable String copiedTo,
            boolean sample) {}

    private final Store store;
    private final String actor;

    public Storage(Store store, String actor) {
        this.store = store;
        this.actor = actor;
    }

    public Facts facts() {
        return store.read(tx -> new Facts(
                store.workspaceId(),
                store.location(),
                store.localTarget(),
                new LogRetention(tx).days().orElse(null),
                new WorkspaceTable(tx).copiedTo().orElse(null),
                new TargetTable(tx).isSample()));
    }

    /**
     * Writes one moment's state as a SQLite database, while work goes on. The file appears only when it is whole.
     *
     * @param stopped true abandons it, and leaves nothing
     * @return how many rows it has
     */
    public long backUp(Path file, BooleanSupplier stopped) {
        if (Files.exists(file)) {
            throw new BadInputException(file + " exists, and a backup replaces nothing. Choose another name.");
        }
        try (Scratch scratch = Scratch.beside(file)) {
            Path draft = scratch.folder().resolve("backup.db");
            long rows;
            try (Store copy = Store.open(draft, store::now, store.secrets())) {
                rows = store.read(from -> copy.write(to -> Copy.all(from, to, stopped)));
            }
            // SQLite leaves this behind, and says nothing, if it has had no room to fold it into the file.
            if (Files.exists(Path.of(draft + "-wal"))) {
                throw new IOException("the disk is full");
            }
            new Sqlite(draft).sealAsBackup();
            Files.move(draft, file);
            return rows;
        } catch (IOException e) {
            throw new UncheckedIOException("Could not write " + file + ": " + SafeFiles.reason(e) + ".", e);
        }
    }

    /**
     * Copies everything into a team's empty database, which takes over the workspace's id and so its resources.
     *
     * @return how many rows there were
     */
    public long copyTo(Store team) {
        // A write, so that nothing can change between the copy and the mark.
        return store.write(from -> {
            if (new EngineTable(from).all().stream().anyMatch(engine -> engine.aliveAt(from.now()))) {
                throw new BadInputException(
                        "A window or an engine is working on this workspace, and would go on with the old store. Close it first.");
            }
            long rows = team.write(to -> {
                long copied = Copy.all(from, to, () -> false);
                LocalTargetAdoption.adopt(to);

                new EventTable(to).add(actor, "workspace copied", null, Units.count(copied, "row"));
                return copied;
            });
            new WorkspaceTable(from).setCopiedTo(team.location());
            return rows;
        });
    }

    /** @param days null for ever */
    public void keepLogs(@Nullable Integer days) {
        if (days != null && (days < 1 || days > MAX_DAYS)) {
            throw new BadInputException("Logs can be kept from 1 to " + MAX_DAYS + " days, or forever.");
        }
        store.update(tx -> {
            new LogRetention(tx).setDays(days);
            new EventTable(tx)
                    .add(
                            actor,
                            "retention set",
                            null,
                            "logs are kept " + (days == null ? "forever" : Units.count(days, "day")));
        });
    }

    /** Removes expired logs, metrics, pairs, messages and changes, in writes that are short enough to hold up no lease. */
    public void tidy() {
        store.update(tx -> {
            if (!tx.tryLock("tidy")) {
                return;
            }
            new VoteTable(tx).expire();
            new OutboxTable(tx).expire();
            new TrafficTable(tx).expire();
            new ClaimTable(tx).expire();
            new ChangeTable(tx).prune();
        });
        for (Subject id : store.read(tx -> new LogRetention(tx).due())) {
            do {
                Pause.checkCancelled();
            } while (store.write(tx -> new LogRetention(tx).trim(id)));
        }
        do {
            Pause.checkCancelled();
        } while (store.write(tx -> tx.tryLock("expire metrics") && new MetricTable(tx).expire()));
    }
}
