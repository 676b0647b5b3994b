package dev.paddock.app.cli.submission;

import dev.paddock.app.cli.Cli;
import dev.paddock.model.subject.SubmissionId;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "note", description = "Add a note to a submission's history. It also appears in the handover.")
final class NoteCommand implements Runnable {
    @Parameters(index = "0", paramLabel = "ID")
    private SubmissionId id;

    @Parameters(index = "1..*", arity = "1..*", paramLabel = "TEXT")
    private List<String> words;

    private final Cli cli;

    NoteCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public void run() {
        cli.services().annotations().note(id, String.join(" ", words));
        if (cli.json) {
            cli.terminal.json(cli.services()
                    .exports()
                    .detailed(cli.services().submissions().state(id)));
        } else {
            cli.terminal.note("Noted on " + id + ".");
        }
    }
}
