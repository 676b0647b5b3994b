package dev.paddock.app.cli.history;

import dev.paddock.app.cli.Cli;
import dev.paddock.app.cli.OutOption;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "activity", description = "The activity, a row for each entry.")
final class ExportActivityCommand implements Callable<Integer> {
    @Mixin
    private ActivityOptions options;

    @Mixin
    private OutOption out;

    private final Cli cli;

    ExportActivityCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public Integer call() throws IOException {
        return out.write(cli, "activity", () -> cli.services().history().activityCsv(options.filter()));
    }
}
