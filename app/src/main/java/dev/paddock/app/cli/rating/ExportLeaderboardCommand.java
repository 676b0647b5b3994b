package dev.paddock.app.cli.rating;

import dev.paddock.app.cli.Cli;
import dev.paddock.app.cli.OutOption;
import dev.paddock.model.fields.Fields;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.rating.leaderboard.Leaderboard;
import dev.paddock.model.rating.leaderboard.Standing;
import dev.paddock.services.rating.Leaderboards;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "leaderboard", description = "Ratings, a row for each model.")
final class ExportLeaderboardCommand implements Callable<Integer> {
    @Parameters(arity = "0..*", paramLabel = "NAME", description = "Only these models, eligible or not.")
    private List<String> names = List.of();

    @Option(names = "--summary", description = "Only the columns up to provisional.")
    private boolean summary;

    @Mixin
    private BoardOptions board;

    @Mixin
    private OutOption out;

    private final Cli cli;

    ExportLeaderboardCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public Integer call() throws IOException {
        return out.write(cli, "leaderboard", () -> {
            Leaderboard read = board.read(cli);
            return Leaderboards.csv(rows(read), read.pool(), summary);
        });
    }

    private List<Standing> rows(Leaderboard read) {
        if (names.isEmpty()) {
            return read.rows(board.all);
        }
        return names.stream()
                .distinct()
                .map(name -> read.standings().stream()
                        .filter(row -> row.rating().name().equals(name))
                        .findFirst()
                        .orElseThrow(() -> new BadInputException(
                                Fields.quote(name) + " has no rating in that pool. See `paddock leaderboard --all`.")))
                .toList();
    }
}
