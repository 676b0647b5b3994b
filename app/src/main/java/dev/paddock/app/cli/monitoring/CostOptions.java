package dev.paddock.app.cli.monitoring;

import dev.paddock.app.cli.Cli;
import dev.paddock.model.monitoring.cost.CostRow;
import dev.paddock.services.monitoring.Costs;
import java.time.Duration;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Which cost report is meant. */
final class CostOptions {
    @Option(
            names = "--by",
            paramLabel = "WHAT",
            description = "By submission, which is the default, or by developer or target.")
    private CostRow.By by = CostRow.By.SUBMISSION;

    @Mixin
    private PeriodOptions period;

    Costs.Report read(Cli cli) {
        Costs.Report report = cli.services()
                .costs()
                .report(period.range(Duration.ofDays(30), cli.services().fleet().now()), by);
        if (!report.unpriced().isEmpty()) {
            cli.terminal.note("There is no price for " + String.join(", ", report.unpriced())
                    + ". Set one with `paddock cost price TYPE PRICE`.");
        }
        return report;
    }
}
