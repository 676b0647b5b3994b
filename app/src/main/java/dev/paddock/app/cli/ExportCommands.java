package dev.paddock.app.cli;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.submission.SubmissionId;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code export} command, and those of its subcommands that take one submission. */
@Command(name = "export", description = "Write a report.")
final class ExportCommands {
    private final Cli cli;

    ExportCommands(Cli cli) {
        this.cli = cli;
    }

    @Command(name = "page", description = "A submission as a page, which `paddock import` reads back.")
    int page(@Parameters(paramLabel = "ID") SubmissionId id, @Mixin OutOption out) throws IOException {
        return out.write(cli, "show ID", () -> cli.operations().exports().page(id));
    }

    @Command(
            name = "bundle",
            description =
                    "A zip of a submission's configuration, manifest, events, log and reports, with secrets removed.")
    void bundle(
            @Parameters(paramLabel = "ID") SubmissionId id,
            @Option(names = "--out", paramLabel = "FILE", description = "By default, ID-incident.zip.") @Nullable
                    Path out) {
        Path file = cli.outputFile(requireNonNullElse(out, Path.of(id + "-incident.zip")));
        cli.operations().exports().bundle(id, file);
        cli.terminal.note("Saved " + file);
    }
}
