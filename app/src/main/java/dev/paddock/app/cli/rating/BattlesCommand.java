package dev.paddock.app.cli.rating;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.paddock.app.cli.Cli;
import dev.paddock.app.cli.submission.RunPrinter;
import dev.paddock.app.cli.submission.WaitOption;
import dev.paddock.model.engine.Progress;
import dev.paddock.model.rating.Battle;
import dev.paddock.model.rating.BattleImport;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.text.Units;
import dev.paddock.services.io.Json;
import dev.paddock.services.rating.BattleImports;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "battles", description = "Import battles from files, or have a judge model decide some.")
final class BattlesCommand {
    private static final Duration PROGRESS_INTERVAL = Duration.ofSeconds(1);

    private final Cli cli;
    private Instant lastProgress = Instant.MIN;

    BattlesCommand(Cli cli) {
        this.cli = cli;
    }

    @Command(
            name = "import",
            description =
                    "Import CSV, TSV, JSON or JSON Lines: all of the files, or none. A file that is there already adds nothing.")
    void add(
            @Parameters(arity = "1..*", paramLabel = "FILE") List<Path> files,
            @Option(
                            names = "--model-judged",
                            description = "A model decided these battles, so keep them apart from people's votes.")
                    boolean modelJudged) {
        List<BattleImports.Imported> results = cli.services()
                .imports()
                .add(files.stream().map(cli.directory::resolve).toList(), modelJudged, this::progress);
        if (cli.json) {
            cli.terminal.json(results.stream()
                    .map(result ->
                            json(result.file()).put("added", result.added()).put("message", result.message()))
                    .toList());
        } else {
            results.forEach(result -> cli.terminal.result(result.message()));
        }
    }

    @Command(name = "imports", description = "List the imported files.")
    void imports() {
        List<BattleImport> files = cli.services().imports().list();
        if (cli.json) {
            cli.terminal.json(files.stream().map(BattlesCommand::json).toList());
        } else if (files.isEmpty()) {
            cli.terminal.note("No file has been imported.");
        } else {
            cli.terminal.table(Stream.concat(
                            Stream.of(List.of("IMPORT", "FILE", "HOLDS", "BY", "WHEN")),
                            files.stream()
                                    .map(file -> List.of(
                                            String.valueOf(file.id()),
                                            file.fileName(),
                                            file.describe(),
                                            file.importedBy(),
                                            Units.timestamp(file.importedAt(), ZoneId.systemDefault()))))
                    .toList());
        }
    }

    @Command(name = "undo", description = "Remove an import's battles.")
    void undo(
            @Parameters(paramLabel = "IMPORT", description = "Its number.") int id,
            @Option(
                            names = {"-y", "--yes"},
                            description = "Do not ask.")
                    boolean yes) {
        BattleImport file = cli.services().imports().get(id);
        if (!yes) {
            cli.terminal.confirm("Undo import " + id, BattleImports.consequencesOfUndoing(file));
        }
        cli.services().imports().undo(file, "");
        if (cli.json) {
            cli.terminal.json(json(file));
        }
        cli.terminal.note("Removed " + file.describe() + ".");
    }

    @Command(
            name = "judge",
            description = "Have the battle judge decide battles between deployed models, most for the least certain.")
    int judge(
            @Parameters(
                            arity = "0..*",
                            paramLabel = "ID",
                            description = "Each battle has one of these. By default, any model.")
                    @Nullable
                    List<SubmissionId> ids,
            @Option(
                            names = "--count",
                            paramLabel = "N",
                            defaultValue = "20",
                            description = "Battles in all. Default: 20.")
                    int count,
            @Option(
                            names = "--among",
                            paramLabel = "ID",
                            split = ",",
                            description = "Only these take part, such as a pair.")
                    @Nullable
                    List<SubmissionId> among,
            @Option(names = "--sweep", paramLabel = "N", description = "Only this sweep's versions take part.")
                    @Nullable
                    Long sweep,
            @Mixin WaitOption wait) {
        List<SubmissionId> only = Stream.concat(
                        Stream.ofNullable(among),
                        Stream.ofNullable(sweep)
                                .map(id -> cli.services().sweeps().get(id).contestants()))
                .flatMap(List::stream)
                .toList();
        only.forEach(cli.services().submissions()::state);
        var printer = new RunPrinter(
                cli,
                cli.services().submissions().active().stream()
                        .map(SubmissionState::id)
                        .toList(),
                true);
        List<SubmissionId> chosen = cli.services()
                .evaluations()
                .judge(ids == null ? List.of() : ids.stream().distinct().toList(), only, count);
        int code = wait.finishFollowUps(cli, chosen, Battle.RUN, printer);
        WaitOption.print(
                cli, chosen.stream().map(cli.services().submissions()::state).toList());
        cli.terminal.note("`paddock leaderboard --pool judge` has the model-judged ratings.");
        return code;
    }

    private void progress(Progress read) {
        Instant now = cli.services().submissions().now();
        if (now.isAfter(lastProgress.plus(PROGRESS_INTERVAL))) {
            lastProgress = now;
            cli.terminal.note("Reading " + read.describe());
        }
    }

    private static ObjectNode json(BattleImport file) {
        return Json.MAPPER
                .createObjectNode()
                .put("import", file.id())
                .put("file", file.fileName())
                .put("source", Units.word(file.source()))
                .put("battles", file.battles())
                .put("models", file.models())
                .put("actor", file.importedBy())
                .put("time", file.importedAt().toString());
    }
}
