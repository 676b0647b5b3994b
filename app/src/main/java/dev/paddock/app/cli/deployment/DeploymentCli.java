package dev.paddock.app.cli.deployment;

import dev.paddock.app.cli.Subcommands;

/** Plugs this package into the command line. */
public final class DeploymentCli {
    private DeploymentCli() {}

    public static void register(Subcommands commands) {
        commands.add("scale", ScaleCommand::new);
        commands.add("manifest", ManifestCommand::new);
    }
}
