package dev.paddock.app.cli.workspace;

import dev.paddock.app.cli.Subcommands;

/** Plugs this package into the command line. */
public final class WorkspaceCli {
    private WorkspaceCli() {}

    public static void register(Subcommands commands) {
        commands.add("workspace", WorkspaceCommand::new);
        commands.add("sample", SampleCommand::new);
    }
}
