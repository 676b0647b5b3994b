package dev.paddock.app.cli.pages;

import dev.paddock.app.cli.Subcommands;

/** Plugs this package into the command line. */
public final class PagesCli {
    private PagesCli() {}

    public static void register(Subcommands commands) {
        commands.add("import", ImportCommand::new);
        commands.add("remove", RemoveCommand::new);
        commands.addExport(ExportPageCommand::new);
    }
}
