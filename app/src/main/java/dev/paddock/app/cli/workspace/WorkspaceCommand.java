package dev.paddock.app.cli.workspace;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.paddock.app.cli.Cli;
import dev.paddock.app.cli.ExitCode;
import dev.paddock.app.cli.targets.ClusterJson;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.targets.Inventory;
import dev.paddock.model.text.Units;
import dev.paddock.services.io.Json;
import dev.paddock.services.io.Secrets;
import dev.paddock.services.targets.setup.Clusters;
import dev.paddock.services.workspace.Restore;
import dev.paddock.services.workspace.Storage;
import dev.paddock.services.workspace.Workspace;
import dev.paddock.services.workspace.WorkspaceCopy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "workspace",
        description = "Show where the workspace is kept; back it up, restore it, or copy it to PostgreSQL.")
final class WorkspaceCommand implements Runnable {
    private final Cli cli;

    WorkspaceCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public void run() {
        Storage.Facts facts = cli.services().storage().facts();
        ObjectNode json = Json.MAPPER
                .createObjectNode()
                .put("id", facts.id())
                .put("folder", cli.paddock().workspace().folder().toString())
                .put("database", facts.database())
                .put("local_target", facts.localTarget())
                .put("log_retention_days", facts.retentionDays());
        if (cli.json) {
            cli.terminal.json(json);
        } else {
            cli.terminal.table(json.propertyStream()
                    .map(field -> List.of(field.getKey(), field.getValue().asText("forever")))
                    .toList());
        }
    }

    @Command(
            name = "backup",
            description = "Save one moment's state of the store as a SQLite file, while work goes on.")
    int backup(@Parameters(paramLabel = "FILE") Path named) {
        Path file = cli.outputFile(named);
        try {
            long rows = cli.services().storage().backUp(file, cli.stopSignal());
            report(rows, "Saved " + Units.count(rows, "row") + " in " + file + ".");
            return ExitCode.DONE;
        } catch (CancellationException e) {
            cli.terminal.note("Stopped, and nothing was written.");
            return ExitCode.FAILED;
        }
    }

    @Command(
            name = "restore",
            description = "Put a backup in the place of this workspace's database, which is kept beside it.")
    void restore(@Parameters(paramLabel = "FILE") Path named) {
        Workspace workspace = Workspace.open(cli.namedWorkspace().orElse(null), cli.environment);
        Restore.Restored restored =
                new Restore(workspace, new Secrets(cli.environment)).from(cli.directory.resolve(named));
        report(
                restored.rows(),
                "Restored " + Units.count(restored.rows(), "row") + "."
                        + (restored.kept() == null
                                ? ""
                                : " The database that was there is now " + restored.kept() + "."));
        cli.terminal.note(cli.paddock()
                .copy()
                .map(WorkspaceCopy::describe)
                .orElse("`paddock doctor` finds the servers and weights that were made after the backup."));
    }

    @Command(
            name = "detach",
            description = "Make a copied folder a separate workspace. The original's servers are left alone.")
    void detach() {
        undecidedCopy().detach();
        cli.terminal.note("This folder is now separate from the original, and has nothing deployed.");
    }

    @Command(name = "take-over", description = "Make a copied folder the workspace, in place of the original.")
    void takeOver() {
        undecidedCopy().takeOver();
        cli.terminal.note("This folder is now the workspace. Do not use the original again.");
    }

    @Command(name = "clean", description = "Delete this computer's servers, jobs and weights that no record refers to.")
    void clean(
            @Option(
                            names = {"-y", "--yes"},
                            description = "Do not ask first.")
                    boolean yes) {
        Clusters inventory = cli.services().clusters();
        String target = cli.services().storage().facts().localTarget();
        List<Inventory.Resource> orphans = inventory.orphans(target);
        if (!yes && !orphans.isEmpty()) {
            cli.terminal.confirm(
                    "Clean up " + target,
                    orphans.stream().map(Inventory.Resource::deletion).toList());
        }
        var removed = new ArrayList<ObjectNode>();
        inventory.clean(target, orphans, "", orphan -> removed.add(ClusterJson.of(orphan)));
        if (cli.json) {
            cli.terminal.json(removed);
        }
        cli.terminal.note("Removed " + Units.count(removed.size(), "orphan") + ".");
    }

    private WorkspaceCopy undecidedCopy() {
        return cli.paddock()
                .copy()
                .orElseThrow(() ->
                        new BadInputException("This folder is no copy of another, so there is nothing to decide."));
    }

    @Command(name = "copy", description = "Copy a SQLite workspace, whole, into an empty PostgreSQL database.")
    void copy(
            @Parameters(paramLabel = "ADDRESS", description = "postgresql://USER@HOST:PORT/DATABASE") String address) {
        long rows = cli.paddock().copyTo(address);
        report(
                rows,
                "Copied " + Units.count(rows, "row")
                        + ". To use them, add this line to settings.yaml, here and on every teammate's computer:\n  database: "
                        + address);
    }

    @Command(
            name = "keep-logs",
            description = "Have engines remove log lines that are older than this, for the whole team.")
    void keepLogs(@Parameters(paramLabel = "DAYS|forever") String days) {
        if (!days.matches("\\d{1,9}|forever")) {
            throw new BadInputException("Give a number of days, or forever.");
        }
        cli.services().storage().keepLogs(days.equals("forever") ? null : Integer.valueOf(days));
        run();
    }

    private void report(long rows, String message) {
        if (cli.json) {
            cli.terminal.json(Map.of("rows", rows));
        }
        cli.terminal.note(message);
    }
}
