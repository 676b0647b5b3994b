package dev.paddock.app.cli.rating;

import dev.paddock.app.cli.Cli;
import dev.paddock.model.rating.Pool;
import dev.paddock.model.rating.leaderboard.Leaderboard;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which leaderboard, and which of its rows. */
final class BoardOptions {
    @Option(
            names = "--pool",
            paramLabel = "POOL",
            description =
                    "people (files, arena and api together), files, arena, api, judge, mixed for all battles, or reported for imported pages. Default: people, or with no votes, reported.")
    private @Nullable Pool pool;

    @Option(names = "--all", description = "Also the submissions that have an ineligible_reason.")
    boolean all;

    /** Says on standard error what the ratings rest on. */
    Leaderboard read(Cli cli) {
        Leaderboard board = cli.services()
                .leaderboards()
                .of(pool != null ? pool : cli.services().leaderboards().usualPool());
        cli.terminal.note((board.describe() + " " + board.warning()).strip());
        return board;
    }
}
