package dev.paddock.app.cli.sweep;

import dev.paddock.app.cli.Subcommands;

/** Plugs this package into the command line. */
public final class SweepCli {
    private SweepCli() {}

    public static void register(Subcommands commands) {
        commands.add("sweep", SweepCommand::new);
        commands.add("sweeps", SweepsCommand::new);
    }
}
