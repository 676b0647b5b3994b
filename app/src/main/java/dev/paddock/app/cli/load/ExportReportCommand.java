package dev.paddock.app.cli.load;

import dev.paddock.app.cli.Cli;
import dev.paddock.app.cli.OutOption;
import dev.paddock.model.load.compare.Side;
import dev.paddock.styles.ReportStyle;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "report", description = "One HTML file with figures and charts, and a comparison if several are named.")
final class ExportReportCommand implements Callable<Integer> {
    @Parameters(arity = "1..*", paramLabel = "ID[:ROUND]")
    private List<Side.Choice> choices;

    @Mixin
    private OutOption out;

    private final Cli cli;

    ExportReportCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public Integer call() throws IOException {
        cli.services().leaderboards().refresh();
        return out.write(cli, "compare", () -> cli.services().loadExports().report(choices, ReportStyle.css()));
    }
}
