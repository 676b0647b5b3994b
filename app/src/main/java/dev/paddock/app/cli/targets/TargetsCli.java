package dev.paddock.app.cli.targets;

import dev.paddock.app.cli.Subcommands;

/** Plugs this package into the command line. */
public final class TargetsCli {
    private TargetsCli() {}

    public static void register(Subcommands commands) {
        commands.add("cluster", ClusterCommand::new);
        commands.add("target", TargetCommands::of);
        commands.add("doctor", DoctorCommand::new);
    }
}
