package dev.paddock.app.cli.sweep;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.paddock.app.cli.Cli;
import dev.paddock.app.cli.submission.RunPrinter;
import dev.paddock.app.cli.submission.WaitOption;
import dev.paddock.model.load.compare.Estimate;
import dev.paddock.model.load.compare.Side;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.sweep.Sweep;
import dev.paddock.model.sweep.SweepResults;
import dev.paddock.model.text.Units;
import dev.paddock.services.io.Json;
import dev.paddock.services.load.RoundStage;
import dev.paddock.services.sweep.Sweeps;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "sweeps", description = "List the sweeps, show one's table, measure it more, or keep its winner.")
final class SweepsCommand implements Runnable {
    private final Cli cli;

    SweepsCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public void run() {
        List<Sweep> sweeps = cli.services().sweeps().list();
        if (cli.json) {
            cli.terminal.json(sweeps.stream().map(SweepsCommand::json).toList());
        } else if (sweeps.isEmpty()) {
            cli.terminal.note("There is no sweep yet. See `paddock sweep --help`.");
        } else {
            cli.terminal.table(
                    List.of("SWEEP", "OF", "VARIES", "VERSIONS", "KEPT", "BY", "WHEN"),
                    sweeps.stream()
                            .map(sweep -> List.of(
                                    String.valueOf(sweep.id()),
                                    sweep.base().toString(),
                                    String.join(", ", sweep.fieldNames()),
                                    String.valueOf(sweep.members().size()),
                                    Objects.toString(sweep.kept(), Units.MISSING),
                                    sweep.createdBy(),
                                    Units.timestamp(sweep.createdAt(), ZoneId.systemDefault()))));
        }
    }

    @Command(
            name = "show",
            description = "Show its versions' latency, throughput, safety and rating, with 95%% intervals.")
    void show(@Parameters(paramLabel = "SWEEP", description = "Its number.") long id) {
        SweepResults results = cli.services().sweeps().results(id);
        if (!cli.json) {
            print(cli, results);
            return;
        }
        ObjectNode json = json(results.sweep());
        ArrayNode rows = json.putArray("rows");
        for (SweepResults.Row row : results.rows()) {
            ObjectNode entry = rows.addObject()
                    .put("submission_id", row.state().id().toString())
                    .put("status", row.state().submission().statusWord())
                    .putPOJO("values", row.values());
            for (SweepResults.Figure figure : SweepResults.Figure.values()) {
                Estimate estimate = row.figures().get(figure);
                entry.set(
                        Units.word(figure),
                        estimate == null
                                ? null
                                : entry.objectNode()
                                        .put("value", estimate.value())
                                        .put("low", estimate.low())
                                        .put("high", estimate.high()));
            }
        }
        cli.terminal.json(json);
    }

    @Command(
            name = "measure",
            description = "Give each version that is serving a longer stress round, one after another.")
    int measure(@Parameters(paramLabel = "SWEEP") long id, @Mixin WaitOption wait) {
        Sweep sweep = cli.services().sweeps().get(id);
        List<Side.Choice> rounds = cli.services().sweeps().rounds(sweep);
        var printer = new RunPrinter(cli, rounds.stream().map(Side.Choice::id).toList(), true);
        int code = wait.finishFollowUps(cli, cli.services().loadTests().measureMore(rounds), RoundStage.RUN, printer);
        show(id);
        return code;
    }

    @Command(
            name = "keep",
            description =
                    "Keep one version, and tear the sweep's others down. The submission that it began from stays.")
    int keep(
            @Parameters(index = "0", paramLabel = "SWEEP") long id,
            @Parameters(index = "1", paramLabel = "ID") SubmissionId winner,
            @Option(
                            names = {"-y", "--yes"},
                            description = "Do not ask.")
                    boolean yes,
            @Option(
                            names = "--reason",
                            paramLabel = "TEXT",
                            defaultValue = "",
                            description = "Your reason, for the history.")
                    String reason,
            @Mixin WaitOption wait) {
        Sweeps sweeps = cli.services().sweeps();
        if (!yes) {
            cli.terminal.confirm(
                    "Keep " + winner + " and tear the others down", sweeps.consequencesOfKeeping(id, winner));
        }
        var printer = new RunPrinter(cli, sweeps.get(id).members(), true);
        List<SubmissionId> touched = sweeps.keep(id, winner, reason);
        return wait.finish(cli, touched, touched.stream().filter(winner::equals).toList(), printer);
    }

    static void print(Cli cli, SweepResults results) {
        List<SweepResults.Figure> figures = results.figures();
        cli.terminal.table(
                Stream.of(
                                Stream.of("Version", "Status"),
                                results.sweep().fieldNames().stream(),
                                figures.stream().map(SweepResults.Figure::title))
                        .flatMap(titles -> titles)
                        .toList(),
                results.rows().stream()
                        .map(row -> Stream.of(
                                        Stream.of(
                                                (row.state().id() + " " + results.role(row)).strip(),
                                                row.state()
                                                        .activity()
                                                        .orElse(row.state()
                                                                .submission()
                                                                .statusWord())),
                                        row.values().stream(),
                                        figures.stream().map(row::describe))
                                .flatMap(cells -> cells)
                                .toList()));
        if (results.tooFew()) {
            cli.terminal.note("There are too few samples for some intervals. `paddock sweeps measure "
                    + results.sweep().id() + "` takes more.");
        }
    }

    private static ObjectNode json(Sweep sweep) {
        return Json.MAPPER
                .createObjectNode()
                .put("sweep", sweep.id())
                .put("base", sweep.base().toString())
                .putPOJO("fields", sweep.fields())
                .putPOJO(
                        "submissions",
                        sweep.members().stream().map(SubmissionId::toString).toList())
                .put("kept", Objects.toString(sweep.kept(), null))
                .put("actor", sweep.createdBy())
                .put("time", sweep.createdAt().toString());
    }
}
