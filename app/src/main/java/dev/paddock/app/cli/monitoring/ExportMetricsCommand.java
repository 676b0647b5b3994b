package dev.paddock.app.cli.monitoring;

import dev.paddock.app.cli.Cli;
import dev.paddock.app.cli.OutOption;
import dev.paddock.services.monitoring.MetricHistories;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "metrics", description = "A deployment's metrics, a row for each step of time.")
final class ExportMetricsCommand implements Callable<Integer> {
    @Mixin
    private MetricsOptions options;

    @Mixin
    private OutOption out;

    private final Cli cli;

    ExportMetricsCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public Integer call() throws IOException {
        return out.write(cli, "metrics", () -> MetricHistories.csv(options.read(cli, Integer.MAX_VALUE)));
    }
}
