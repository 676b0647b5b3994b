package dev.paddock.app.cli.submission;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.app.cli.Cli;
import dev.paddock.model.subject.SubmissionId;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "bundle",
        description = "A zip of a submission's configuration, manifest, events, log and reports, with secrets removed.")
final class ExportBundleCommand implements Runnable {
    @Parameters(paramLabel = "ID")
    private SubmissionId id;

    @Option(names = "--out", paramLabel = "FILE", description = "By default, ID-incident.zip.")
    private @Nullable Path out;

    private final Cli cli;

    ExportBundleCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public void run() {
        Path file = cli.outputFile(requireNonNullElse(out, Path.of(id + "-incident.zip")));
        cli.services().exports().bundle(id, file);
        cli.terminal.note("Saved " + file);
    }
}
