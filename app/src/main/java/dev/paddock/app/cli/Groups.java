package dev.paddock.app.cli;

import picocli.CommandLine.Command;

/** Commands that only hold subcommands. */
final class Groups {
    private Groups() {}

    @Command(name = "export", description = "Write a report as CSV.")
    static final class Export {}

    @Command(name = "target", description = "Show where models can run.")
    static final class Target {}
}
