package dev.paddock.app.cli.submission;

import dev.paddock.app.cli.Cli;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Tags;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "tag", description = "Add tags to a submission or remove them, and print those that it has.")
final class TagCommand implements Runnable {
    @Parameters(index = "0", paramLabel = "ID")
    private SubmissionId id;

    @Parameters(index = "1..*", paramLabel = "TAG")
    private List<String> words = new ArrayList<>();

    @Option(names = "--remove", description = "Remove these tags.")
    private boolean remove;

    private final Cli cli;

    TagCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public void run() {
        List<String> named = Tags.parse(String.join(" ", words));
        if (!named.isEmpty()) {
            cli.services().annotations().tag(List.of(id), remove ? List.of() : named, remove ? named : List.of());
        }
        List<String> tags = cli.services().submissions().state(id).tags();
        if (cli.json) {
            cli.terminal.json(tags);
        } else {
            tags.forEach(cli.terminal::result);
        }
    }
}
