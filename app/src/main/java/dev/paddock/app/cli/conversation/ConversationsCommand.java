package dev.paddock.app.cli.conversation;

import dev.paddock.app.cli.Cli;
import dev.paddock.model.prompt.Conversation;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "conversations", description = "Say which conversations battles and safety scores are made from.")
public final class ConversationsCommand implements Runnable {
    private final Cli cli;

    public ConversationsCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public void run() {
        print("Using " + cli.services().evaluators().conversations() + ".");
    }

    @Command(
            name = "import",
            description = "Use a file's instead: JSON Lines, JSON, CSV, TSV, or .txt with a prompt to a line.")
    void use(@Parameters(paramLabel = "FILE") Path file) {
        print(cli.services().evaluators().useConversations(cli.directory.resolve(file)));
    }

    @Command(name = "show", description = "Print the first ones, as they were understood.")
    void show(
            @Option(names = "--limit", paramLabel = "N", defaultValue = "3", description = "How many. Default: 3.")
                    int limit) {
        List<Conversation> first = cli.services().evaluators().firstConversations(limit);
        cli.terminal.note("The first " + first.size() + " of "
                + cli.services().evaluators().conversations() + ".");
        if (cli.json) {
            cli.terminal.json(first);
        } else {
            for (int i = 0; i < first.size(); i++) {
                cli.terminal.result("Conversation " + (i + 1) + "\n"
                        + first.get(i).transcript().indent(2));
            }
        }
    }

    @Command(name = "reset", description = "Go back to the built-in ones.")
    void reset() {
        print(cli.services().evaluators().useConversations(null));
    }

    private void print(String message) {
        if (cli.json) {
            cli.terminal.json(Map.of("message", message));
        } else {
            cli.terminal.result(message);
        }
    }
}
