package dev.paddock.app.cli.pages;

import dev.paddock.app.cli.Cli;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.text.Units;
import dev.paddock.services.pages.PageImports;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "remove", description = "Remove the records of imported pages.")
final class RemoveCommand implements Runnable {
    @Parameters(arity = "1..*", paramLabel = "ID")
    private List<SubmissionId> ids;

    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask.")
    private boolean yes;

    private final Cli cli;

    RemoveCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public void run() {
        PageImports pages = cli.services().pages();
        List<String> consequences = pages.consequencesOfRemoving(ids);
        if (!yes) {
            cli.terminal.confirm("Remove " + Units.count(ids.size(), "imported page"), consequences);
        }
        pages.remove(ids);
        if (cli.json) {
            cli.terminal.json(ids.stream()
                    .map(id -> Map.of("submission_id", id.toString()))
                    .toList());
        }
        cli.terminal.note("Removed " + Units.count(ids.size(), "imported page") + ".");
    }
}
