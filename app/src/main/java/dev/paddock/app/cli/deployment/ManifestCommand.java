package dev.paddock.app.cli.deployment;

import dev.paddock.app.cli.Cli;
import dev.paddock.app.cli.ExitCode;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.subject.SubmissionId;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "manifest",
        description =
                "Print what a submission's server was created from. For one not yet submitted, see submit --dry-run.")
final class ManifestCommand implements Callable<Integer> {
    @Parameters(paramLabel = "ID")
    private SubmissionId id;

    private final Cli cli;

    ManifestCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public Integer call() {
        String manifest = cli.services()
                .submitter()
                .manifest(cli.services().submissions().state(id).submission())
                .orElseThrow(() -> new BadInputException(
                        id + " has no manifest, because Paddock has not run its Template stage."));
        if (cli.json) {
            cli.terminal.json(Map.of("manifest", manifest));
        } else {
            cli.terminal.result(manifest.stripTrailing());
        }
        return ExitCode.DONE;
    }
}
