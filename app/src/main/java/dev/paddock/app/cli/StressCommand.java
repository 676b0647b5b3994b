package dev.paddock.app.cli;

import dev.paddock.model.latency.LatencyFigure;
import dev.paddock.model.latency.Sample;
import dev.paddock.model.latency.StressPlan;
import dev.paddock.model.latency.StressRound;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.submission.SubmissionId;
import dev.paddock.model.text.Units;
import dev.paddock.services.files.SafeFiles;
import dev.paddock.services.inference.ForeignServer;
import dev.paddock.services.inference.Responder;
import dev.paddock.services.operations.Requests;
import dev.paddock.services.reports.SubmissionJson;
import dev.paddock.services.secrets.Secrets;
import dev.paddock.services.stress.StressCsv;
import dev.paddock.services.stress.StressRunner;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "stress",
        description =
                "Send one round of requests to a submission or to any OpenAI-compatible server. Exits with 1 if any fails.")
final class StressCommand implements Callable<Integer> {
    /** Beyond this many requests, a line for each would bury the result. */
    private static final int MAX_LINES = 100;

    @Parameters(arity = "0..1", paramLabel = "ID")
    private @Nullable SubmissionId id;

    @Option(
            names = "--url",
            paramLabel = "BASE",
            description = "A server, with or without /v1. A key is read from PADDOCK_API_KEY.")
    private @Nullable String url;

    @Option(
            names = "--model",
            paramLabel = "NAME",
            description = "With --url; by default the first that the server lists.")
    private @Nullable String model;

    @Option(names = "--requests", paramLabel = "N", description = "Default: the target's, or 30 with --url.")
    private @Nullable Integer requests;

    @Option(names = "--concurrency", paramLabel = "C", description = "Requests in flight at once. Default: 1.")
    private @Nullable Integer concurrency;

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            description = "For each request. Default: the target's, or 20 with --url.")
    private @Nullable Double timeout;

    @Option(names = "--out", paramLabel = "FILE", description = "Also write the round as CSV, a row for each request.")
    private @Nullable Path out;

    private final Cli cli;
    private int linesPrinted;

    StressCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public Integer call() {
        Path file = out == null ? null : cli.outputFile(out);
        StressRound round = send();
        if (cli.json) {
            cli.terminal.json(SubmissionJson.round(round));
        } else {
            printText(round);
        }
        if (file != null) {
            SafeFiles.write(file, writer -> new StressCsv(writer, false).write(id, round));
        }
        return round.failed() == 0 ? ExitCode.DONE : ExitCode.FAILED;
    }

    private StressRound send() {
        if (id != null && url == null && model == null) {
            Requests deployed = cli.operations().requests();
            return deployed.stress(id, deployed.stressPlan(id).with(requests, concurrency, timeout), this::progress);
        }
        if (url == null || id != null) {
            throw new BadInputException("Give either a submission's id, or --url with an optional --model.");
        }
        StressPlan plan = StressPlan.STANDARD.with(requests, concurrency, timeout);
        Responder server = ForeignServer.at(url, model, new Secrets(cli.environment), plan.timeout());
        return new StressRound(
                1,
                plan.requests(),
                plan.concurrency(),
                StressRunner.run(server, plan, InstantSource.system(), this::progress));
    }

    private void progress(List<Sample> batch) {
        for (Sample sample : batch) {
            if (++linesPrinted <= MAX_LINES) {
                cli.terminal.note(sample.describe());
            } else if (linesPrinted % (10 * MAX_LINES) == 0) {
                cli.terminal.note(Units.count(linesPrinted, "request") + " done");
            }
        }
    }

    private void printText(StressRound round) {
        cli.terminal.result(Units.count(round.samples().size(), "request") + ", " + round.failed() + " failed");
        var rows = new ArrayList<>(List.of(List.of("", "ALL REQUESTS", "HEALTHY ONLY")));
        LatencyFigure.of(round).forEach(figure -> rows.add(List.of(figure.name(), figure.all(), figure.healthy())));
        cli.terminal.table(rows);
    }
}
