package dev.paddock.app.cli.pages;

import dev.paddock.app.cli.Cli;
import dev.paddock.app.cli.OutOption;
import dev.paddock.model.subject.SubmissionId;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "page", description = "A submission as a page, which `paddock import` reads back.")
final class ExportPageCommand implements Callable<Integer> {
    @Parameters(paramLabel = "ID")
    private SubmissionId id;

    @Mixin
    private OutOption out;

    private final Cli cli;

    ExportPageCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public Integer call() throws IOException {
        return out.write(cli, "show ID", () -> cli.services().pages().export(id));
    }
}
