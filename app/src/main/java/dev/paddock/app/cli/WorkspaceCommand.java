package dev.paddock.app.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.text.Units;
import dev.paddock.services.files.Json;
import dev.paddock.services.operations.Storage;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "workspace", description = "Show where the workspace is kept; back it up, or copy it to PostgreSQL.")
final class WorkspaceCommand implements Runnable {
    private final Cli cli;

    WorkspaceCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public void run() {
        Storage.Facts facts = cli.operations().storage().facts();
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
    void backup(@Parameters(paramLabel = "FILE") Path named) {
        Path file = cli.outputFile(named);
        long rows = cli.operations().storage().backUp(file);
        report(rows, "Saved " + Units.count(rows, "row") + " in " + file + ".");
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
        cli.operations().storage().keepLogs(days.equals("forever") ? null : Integer.valueOf(days));
        run();
    }

    private void report(long rows, String message) {
        if (cli.json) {
            cli.terminal.json(Map.of("rows", rows));
        }
        cli.terminal.note(message);
    }
}
