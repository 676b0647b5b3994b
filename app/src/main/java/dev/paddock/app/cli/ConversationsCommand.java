package dev.paddock.app.cli;

import java.nio.file.Path;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "conversations", description = "Say which conversations battles and safety scores are made from.")
final class ConversationsCommand implements Runnable {
    private final Cli cli;

    ConversationsCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public void run() {
        String inUse = cli.operations().evaluators().conversations();
        if (cli.json) {
            cli.terminal.json(Map.of("in_use", inUse));
        } else {
            cli.terminal.result("Using " + inUse + ".");
        }
    }

    @Command(
            name = "import",
            description = "Use a file's instead: JSON Lines, JSON, CSV, TSV, or .txt with a prompt to a line.")
    void use(@Parameters(paramLabel = "FILE") Path file) {
        cli.operations().evaluators().useConversations(cli.directory.resolve(file));
        run();
    }

    @Command(name = "reset", description = "Go back to the built-in ones.")
    void reset() {
        cli.operations().evaluators().useConversations(null);
        run();
    }
}
