package dev.paddock.app.cli.load;

import dev.paddock.app.cli.Cli;
import dev.paddock.app.cli.OutOption;
import dev.paddock.model.subject.SubmissionId;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "profile", description = "Profiles, a row for each batch size.")
final class ExportProfileCommand implements Callable<Integer> {
    @Parameters(arity = "0..*", paramLabel = "ID", description = "By default, every submission.")
    private List<SubmissionId> ids = List.of();

    @Option(names = "--summary", description = "A row for each profile instead.")
    private boolean summary;

    @Mixin
    private OutOption out;

    private final Cli cli;

    ExportProfileCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public Integer call() throws IOException {
        return out.write(
                cli,
                "show ID",
                () -> cli.services()
                        .loadExports()
                        .profiles(ids.stream().distinct().toList(), summary));
    }
}
