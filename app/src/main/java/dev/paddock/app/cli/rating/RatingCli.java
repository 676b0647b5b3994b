package dev.paddock.app.cli.rating;

import dev.paddock.app.cli.Subcommands;

/** Plugs this package into the command line. */
public final class RatingCli {
    private RatingCli() {}

    public static void register(Subcommands commands) {
        commands.add("battles", BattlesCommand::new);
        commands.add("leaderboard", LeaderboardCommand::new);
        commands.addExport(ExportLeaderboardCommand::new);
    }
}
