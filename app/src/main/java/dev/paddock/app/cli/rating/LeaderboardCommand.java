package dev.paddock.app.cli.rating;

import dev.paddock.app.cli.Cli;
import dev.paddock.app.cli.ExitCode;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.rating.Pin;
import dev.paddock.model.rating.Rating;
import dev.paddock.model.rating.leaderboard.Leaderboard;
import dev.paddock.model.rating.leaderboard.LeaderboardField;
import dev.paddock.model.rating.leaderboard.Standing;
import dev.paddock.model.submission.RankingRule;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.text.Units;
import dev.paddock.services.io.Json;
import dev.paddock.services.rating.Leaderboards;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "leaderboard",
        description = "Ratings with 95%% intervals. Models whose intervals overlap share a rank.")
final class LeaderboardCommand implements Callable<Integer> {
    @Mixin
    private BoardOptions options;

    private final Cli cli;

    LeaderboardCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public Integer call() {
        Leaderboard board = options.read(cli);
        List<Standing> rows = board.rows(options.all);
        if (cli.json) {
            cli.terminal.json(rows.stream()
                    .map(row -> LeaderboardField.valuesOf(row, board.pool()))
                    .toList());
        } else if (!rows.isEmpty()) {
            cli.terminal.table(Stream.concat(
                            Stream.of(List.of(
                                    "RANK",
                                    "MODEL",
                                    "RATING",
                                    "95% INTERVAL",
                                    "BATTLES",
                                    "WINS",
                                    "SAFETY",
                                    "STATUS",
                                    "NOTE")),
                            rows.stream().map(LeaderboardCommand::cells))
                    .toList());
            rows.stream()
                    .map(row -> row.rating().caveat())
                    .filter(Objects::nonNull)
                    .distinct()
                    .forEach(caveat -> cli.terminal.note(caveat.word() + ": " + caveat.explanation()));
        }
        if (board.standings().isEmpty()) {
            cli.terminal.note("Try `paddock battles import FILE`, the Arena in the window, or another --pool.");
        } else if (rows.size() < board.standings().size()) {
            cli.terminal.note(
                    "--all adds " + Units.count(board.standings().size() - rows.size(), "ineligible submission") + ".");
        }
        return ExitCode.DONE;
    }

    @Command(name = "pin", description = "Hold one model at a rating, and measure its group's intervals from it.")
    void pin(
            @Parameters(paramLabel = "NAME") String name,
            @Option(
                            names = "--rating",
                            paramLabel = "POINTS",
                            defaultValue = "" + Pin.CENTRE,
                            description = "Default: 1114.")
                    double rating) {
        cli.services().leaderboards().pin(new Pin(name, rating));
        cli.terminal.note(name + " is pinned at " + Units.plain(rating) + ".");
    }

    @Command(name = "unpin", description = "Let the pinned model move again. The scale stays where it is.")
    void unpin() {
        cli.services().leaderboards().unpin();
        cli.terminal.note("No model is pinned.");
    }

    @Command(
            name = "output-tokens",
            description =
                    "Show or set the max_output_tokens that a submission needs to be ranked, for the whole team. Default: 64.")
    void outputTokens(@Parameters(arity = "0..1", paramLabel = "TOKENS|any") @Nullable String tokens) {
        Leaderboards boards = cli.services().leaderboards();
        if (tokens != null) {
            boards.setRankingRule(RankingRule.parse(tokens)
                    .orElseThrow(
                            () -> new BadInputException("Give a whole number of tokens from 1 to 9999999, or any.")));
        }
        RankingRule rule = boards.rankingRule();
        if (cli.json) {
            cli.terminal.json(Json.MAPPER.createObjectNode().put("ranked_output_tokens", rule.outputTokens()));
        } else {
            cli.terminal.result(
                    rule.outputTokens() == null
                            ? "Submissions are ranked with any max_output_tokens."
                            : "Only submissions with max_output_tokens " + rule + " are ranked.");
        }
    }

    private static List<String> cells(Standing row) {
        Rating rating = row.rating();
        return List.of(
                String.valueOf(row.rank()),
                rating.name(),
                String.valueOf(Math.round(rating.elo())),
                rating.interval(),
                Units.number(rating.battles()),
                Units.percent(rating.winRatio()),
                Units.fraction(row.figure(SubmissionState::safetyShare)),
                row.submission().map(Submission::statusWord).orElse(Units.MISSING),
                row.remarks());
    }
}
