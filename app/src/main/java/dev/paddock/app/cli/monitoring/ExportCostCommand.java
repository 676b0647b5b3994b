package dev.paddock.app.cli.monitoring;

import dev.paddock.app.cli.Cli;
import dev.paddock.app.cli.OutOption;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "cost", description = "The cost report.")
final class ExportCostCommand implements Callable<Integer> {
    @Mixin
    private CostOptions options;

    @Mixin
    private OutOption out;

    private final Cli cli;

    ExportCostCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public Integer call() throws IOException {
        return out.write(cli, "cost", () -> options.read(cli).csv());
    }
}
