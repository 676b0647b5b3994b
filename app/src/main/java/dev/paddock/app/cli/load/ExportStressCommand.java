package dev.paddock.app.cli.load;

import dev.paddock.app.cli.Cli;
import dev.paddock.app.cli.OutOption;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.load.StressCsv;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "stress", description = "Stress results, a row for each request.")
final class ExportStressCommand implements Callable<Integer> {
    @Parameters(arity = "0..*", paramLabel = "ID", description = "By default, every submission.")
    private List<SubmissionId> ids = List.of();

    @Option(names = "--summary", description = "A row for each round instead.")
    private boolean summary;

    @Option(names = "--load", description = "A row for each round, with its load, throughput and token timings too.")
    private boolean load;

    @Mixin
    private OutOption out;

    private final Cli cli;

    ExportStressCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public Integer call() throws IOException {
        return out.write(
                cli,
                "show ID",
                () -> cli.services()
                        .loadExports()
                        .stress(
                                ids.stream().distinct().toList(),
                                load
                                        ? StressCsv.Rows.LOADS
                                        : summary ? StressCsv.Rows.ROUNDS : StressCsv.Rows.REQUESTS));
    }
}
