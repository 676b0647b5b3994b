package dev.paddock.app.cli.engine;

import dev.paddock.app.cli.Subcommands;

/** Plugs this package into the command line. */
public final class EngineCli {
    private EngineCli() {}

    public static void register(Subcommands commands) {
        commands.add("engine", EngineCommand::new);
        commands.add("engines", EnginesCommand::new);
    }
}
