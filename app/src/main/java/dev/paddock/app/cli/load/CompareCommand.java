package dev.paddock.app.cli.load;

import dev.paddock.app.cli.Cli;
import dev.paddock.app.cli.ExitCode;
import dev.paddock.model.load.compare.Change;
import dev.paddock.model.load.compare.Comparison;
import dev.paddock.model.load.compare.Side;
import dev.paddock.services.load.MeasurementJson;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "compare",
        description =
                "Set submissions or rounds against the first: their configurations, and changes with 95%% intervals.")
final class CompareCommand implements Callable<Integer> {
    @Parameters(arity = "2..*", paramLabel = "ID[:ROUND]", description = "By default each one's latest complete round.")
    private List<Side.Choice> choices;

    private final Cli cli;

    CompareCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public Integer call() {
        cli.services().leaderboards().refresh();
        Comparison comparison = Comparison.of(cli.services().rounds().sides(choices));
        if (cli.json) {
            cli.terminal.json(MeasurementJson.comparison(comparison));
        } else {
            printText(comparison);
        }
        comparison.warnings().forEach(cli.terminal::note);
        return ExitCode.DONE;
    }

    private void printText(Comparison comparison) {
        List<String> names = comparison.names();
        for (String side : names.subList(1, names.size())) {
            cli.terminal.result(side + " against " + names.getFirst());
            cli.terminal.table(
                    Change.COLUMNS, comparison.changesOf(side).stream().map(Change::cells));
            cli.terminal.result("");
        }
        if (comparison.differences().isEmpty()) {
            cli.terminal.result("The configurations are the same.");
        } else {
            cli.terminal.table(
                    Stream.concat(Stream.of("Field"), names.stream()).toList(),
                    comparison.differences().stream().map(Comparison.Difference::cells));
        }
    }
}
