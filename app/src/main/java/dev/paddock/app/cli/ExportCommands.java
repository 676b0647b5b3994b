package dev.paddock.app.cli;

import picocli.CommandLine.Command;

/** Only holds subcommands. */
@Command(name = "export", description = "Write a report as CSV.")
final class ExportCommands {}
