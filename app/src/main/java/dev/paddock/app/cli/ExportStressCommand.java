package dev.paddock.app.cli;

import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.submission.SubmissionId;
import dev.paddock.services.files.SafeFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "stress", description = "Stress results, a row for each request.")
final class ExportStressCommand implements Callable<Integer> {
    @Parameters(arity = "0..*", paramLabel = "ID", description = "By default, every submission.")
    private List<SubmissionId> ids = List.of();

    @Option(names = "--summary", description = "A row for each round instead.")
    private boolean summary;

    @Option(names = "--out", paramLabel = "FILE", description = "By default, standard output.")
    private @Nullable Path out;

    private final Cli cli;

    ExportStressCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public Integer call() throws IOException {
        if (cli.json) {
            throw new BadInputException("export writes CSV. For JSON, use `paddock show ID --json`.");
        }
        SafeFiles.Content report =
                cli.operations().exports().stress(ids.stream().distinct().toList(), summary);
        if (out == null) {
            report.writeTo(cli.terminal.out());
        } else {
            SafeFiles.write(cli.outputFile(out), report);
            cli.terminal.note("Saved " + out);
        }
        return ExitCode.DONE;
    }
}
