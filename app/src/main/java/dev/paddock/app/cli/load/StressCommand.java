package dev.paddock.app.cli.load;

import dev.paddock.app.cli.Cli;
import dev.paddock.app.cli.Destination;
import dev.paddock.app.cli.ExitCode;
import dev.paddock.app.cli.FormOptions;
import dev.paddock.model.load.LatencyFigure;
import dev.paddock.model.load.LoadFigures;
import dev.paddock.model.load.LoadPlan;
import dev.paddock.model.load.Sample;
import dev.paddock.model.load.StressPlan;
import dev.paddock.model.load.StressRound;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.text.Units;
import dev.paddock.services.load.LoadTests;
import dev.paddock.services.load.MeasurementJson;
import dev.paddock.services.load.RecordedRound;
import dev.paddock.services.load.StressCsv;
import dev.paddock.services.load.StressRunner;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "stress",
        sortOptions = false,
        description =
                "Load a submission or any OpenAI-compatible server with one round of requests. Exits with 1 if any fails.")
final class StressCommand implements Callable<Integer> {
    private static final long PROGRESS_NANOS = Duration.ofSeconds(2).toNanos();

    @Mixin
    private Destination to;

    @Option(names = "--watched", paramLabel = "NAME", description = "A watched deployment, in place of an id or a URL.")
    private @Nullable String watched;

    @Option(names = "--target", paramLabel = "NAME", description = "With --watched, if several targets have that name.")
    private @Nullable String target;

    @CommandLine.Spec
    private CommandLine.Model.CommandSpec command;

    private final Cli cli;
    private int done;
    private int failed;
    private long lastProgress = System.nanoTime();

    StressCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public Integer call() {
        to.check(cli, watched);
        StressRound round = send();

        LoadFigures load = LoadFigures.of(round);
        if (cli.json) {
            cli.terminal.json(MeasurementJson.round(round));
        } else {
            printText(round, load);
        }
        load.warnings().forEach(cli.terminal::note);
        // After the figures are printed, so that a full disk does not take them too.
        to.save(
                cli,
                out -> new StressCsv(out, StressCsv.Rows.REQUESTS).write(to.id, round),
                report -> report.round(round));
        return round.failed() == 0 && round.complete() ? ExitCode.DONE : ExitCode.FAILED;
    }

    private StressRound send() {
        Map<String, String> values = FormOptions.given(command, LoadPlan.FIELDS);
        values.computeIfPresent(
                LoadPlan.PROMPTS, (_, file) -> cli.directory.resolve(file).toString());
        StressRunner.Listener listener = StressRunner.Listener.stopWhen(cli.stopSignal())
                .and(StressRunner.Listener.onNotes(cli.terminal::note))
                .and(this::progress);
        SubmissionId id = to.id;
        if (id != null) {
            LoadTests deployed = cli.services().loadTests();
            return deployed.stress(id, LoadPlan.read(values, deployed.stressPlan(id)), listener);
        }
        LoadPlan plan = LoadPlan.read(values, StressPlan.STANDARD);
        if (watched != null) {
            return cli.services().loadTests().stress(cli.services().fleet().find(watched, target), plan, listener);
        }
        return new StressRunner(to.server(cli, plan.timeout()), plan).runAlone(InstantSource.system(), listener);
    }

    private void progress(List<Sample> batch) {
        for (Sample sample : batch) {
            failed += sample.ok() ? 0 : 1;
            if (++done <= RecordedRound.MAX_LINES) {
                cli.terminal.note(sample.describe());
                lastProgress = System.nanoTime();
            }
        }
        if (System.nanoTime() - lastProgress > PROGRESS_NANOS) {
            lastProgress = System.nanoTime();
            cli.terminal.note(Units.count(done, "request") + " done, " + Units.number(failed) + " failed");
        }
    }

    private void printText(StressRound round, LoadFigures load) {
        cli.terminal.result(Units.count(round.samples().size(), "request") + ", " + round.failed() + " failed");
        var rows = new ArrayList<>(List.of(List.of("", "ALL REQUESTS", "HEALTHY ONLY")));
        LatencyFigure.of(round).forEach(figure -> rows.add(List.of(figure.name(), figure.all(), figure.healthy())));
        cli.terminal.table(rows);
        cli.terminal.result("");
        cli.terminal.table(load.describe().entrySet().stream()
                .map(row -> List.of(row.getKey(), row.getValue()))
                .toList());
    }
}
