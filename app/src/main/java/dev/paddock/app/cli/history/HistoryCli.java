package dev.paddock.app.cli.history;

import dev.paddock.app.cli.Subcommands;

/** Plugs this package into the command line. */
public final class HistoryCli {
    private HistoryCli() {}

    public static void register(Subcommands commands) {
        commands.add("activity", ActivityCommand::new);
        commands.add("handover", HandoverCommand::new);
        commands.addExport(ExportActivityCommand::new);
    }
}
