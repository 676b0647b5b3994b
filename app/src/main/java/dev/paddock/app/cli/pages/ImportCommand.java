package dev.paddock.app.cli.pages;

import dev.paddock.app.cli.Cli;
import dev.paddock.app.cli.ExitCode;
import dev.paddock.model.engine.Progress;
import dev.paddock.model.text.Units;
import dev.paddock.services.io.Json;
import dev.paddock.services.pages.PageImports;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "import",
        description =
                "Import saved Chaiverse submission pages. A file that is refused stops no other, and the exit code is then 2.")
final class ImportCommand implements Callable<Integer> {
    private static final int PROGRESS_EVERY = 1000;

    @Parameters(arity = "1..*", paramLabel = "FILE|FOLDER", description = "A pipe can be named as /dev/stdin.")
    private List<Path> paths;

    private final Cli cli;
    private long reported;

    ImportCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public Integer call() {
        List<PageImports.PageResult> results = cli.services()
                .pages()
                .files(paths.stream().map(cli.directory::resolve).toList(), this::progress);
        for (PageImports.PageResult result : results) {
            if (result.outcome() == PageImports.Outcome.REFUSED) {
                cli.terminal.note("paddock: " + result.describe());
            } else if (!cli.json) {
                cli.terminal.result(result.describe());
            }
        }
        if (cli.json) {
            cli.terminal.json(results.stream()
                    .map(result -> Json.MAPPER
                            .createObjectNode()
                            .put("file", result.origin())
                            .put("result", Units.word(result.outcome()))
                            .put(
                                    "submission_id",
                                    result.id() == null ? null : result.id().toString())
                            .putPOJO("notes", result.notes()))
                    .toList());
        }
        cli.terminal.note(PageImports.summary(results));
        return results.isEmpty() || results.stream().anyMatch(result -> result.outcome() == PageImports.Outcome.REFUSED)
                ? ExitCode.BAD_INPUT
                : ExitCode.DONE;
    }

    private void progress(Progress done) {
        if (done.done() >= reported + PROGRESS_EVERY) {
            reported = done.done();
            cli.terminal.note("Read " + done.describe() + " files");
        }
    }
}
