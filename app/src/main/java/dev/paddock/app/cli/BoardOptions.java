package dev.paddock.app.cli;

import dev.paddock.model.battle.Pool;
import dev.paddock.model.leaderboard.Leaderboard;
import picocli.CommandLine.Option;

/** Which leaderboard, and which of its rows. */
final class BoardOptions {
    @Option(
            names = "--pool",
            paramLabel = "POOL",
            description =
                    "The battles to rate: people (the default: files and arena together), files, arena, judge, or mixed for all.")
    Pool pool = Pool.PEOPLE;

    @Option(names = "--all", description = "Also the submissions that have an ineligible_reason.")
    boolean all;

    /** Says on standard error what the ratings rest on. */
    Leaderboard read(Cli cli) {
        Leaderboard board = cli.operations().leaderboards().of(pool);
        cli.terminal.note((board.describe() + " " + board.warning()).strip());
        return board;
    }
}
