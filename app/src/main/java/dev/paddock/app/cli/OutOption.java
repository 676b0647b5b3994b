package dev.paddock.app.cli;

import dev.paddock.model.problem.BadInputException;
import dev.paddock.services.io.SafeFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a report goes. */
public final class OutOption {
    @Option(names = "--out", paramLabel = "FILE", description = "By default, standard output.")
    private @Nullable Path out;

    /** @param asJson the command that gives the same as JSON */
    public int write(Cli cli, String asJson, Supplier<SafeFiles.Content> report) throws IOException {
        if (cli.json) {
            throw new BadInputException("export does not write JSON. For JSON, use `paddock " + asJson + " --json`.");
        }
        if (out == null) {
            report.get().writeTo(cli.terminal.out());
        } else {
            SafeFiles.write(cli.outputFile(out), report.get());
            cli.terminal.note("Saved " + out);
        }
        return ExitCode.DONE;
    }
}
