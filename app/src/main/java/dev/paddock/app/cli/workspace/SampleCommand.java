package dev.paddock.app.cli.workspace;

import dev.paddock.app.cli.Cli;
import dev.paddock.model.text.Units;
import dev.paddock.services.workspace.Workspace;
import dev.paddock.services.workspace.sample.SampleWorkspace;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "sample",
        description =
                "Fill a separate workspace with generated history, and print its folder: the one given with --workspace, or else one beside yours.")
final class SampleCommand implements Runnable {
    @Option(names = "--submissions", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
    private int size = SampleWorkspace.USUAL_SIZE;

    private final Cli cli;

    SampleCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public void run() {
        Path folder =
                cli.namedWorkspace().orElseGet(() -> SampleWorkspace.beside(Workspace.locate(null, cli.environment)));
        SampleWorkspace.fill(
                folder,
                size,
                InstantSource.system(),
                done -> cli.terminal.note(Units.number(done) + " of " + Units.count(size, "submission")));
        if (cli.json) {
            cli.terminal.json(Map.of("workspace", folder.toString(), "submissions", size));
        } else {
            cli.terminal.result(folder.toString());
        }
        cli.terminal.note("Open it with `paddock --workspace` and that folder.");
    }
}
