package dev.paddock.app;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.app.cli.Cli;
import dev.paddock.app.cli.OutOption;
import dev.paddock.app.cli.history.ActivityOptions;
import dev.paddock.model.load.compare.Side;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.styles.ReportStyle;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code export} command, and those of its subcommands that need no class of their own. */
@Command(name = "export", description = "Write a report.")
public final class ExportCommands {
    private final Cli cli;

    public ExportCommands(Cli cli) {
        this.cli = cli;
    }

    @Command(name = "profile", description = "Profiles, a row for each batch size.")
    int profile(
            @Parameters(arity = "0..*", paramLabel = "ID", description = "By default, every submission.") @Nullable
                    List<SubmissionId> ids,
            @Option(names = "--summary", description = "A row for each profile instead.") boolean summary,
            @Mixin OutOption out)
            throws IOException {
        return out.write(
                cli,
                "show ID",
                () -> cli.services()
                        .loadExports()
                        .profiles(
                                ids == null
                                        ? List.of()
                                        : ids.stream().distinct().toList(),
                                summary));
    }

    @Command(
            name = "report",
            description = "One HTML file with figures and charts, and a comparison if several are named.")
    int report(@Parameters(arity = "1..*", paramLabel = "ID[:ROUND]") List<Side.Choice> choices, @Mixin OutOption out)
            throws IOException {
        cli.services().leaderboards().refresh();
        return out.write(cli, "compare", () -> cli.services().loadExports().report(choices, ReportStyle.css()));
    }

    @Command(name = "activity", description = "The activity, a row for each entry.")
    int activity(@Mixin ActivityOptions options, @Mixin OutOption out) throws IOException {
        return out.write(cli, "activity", () -> cli.services().history().activityCsv(options.filter()));
    }

    @Command(name = "page", description = "A submission as a page, which `paddock import` reads back.")
    int page(@Parameters(paramLabel = "ID") SubmissionId id, @Mixin OutOption out) throws IOException {
        return out.write(cli, "show ID", () -> cli.services().pages().export(id));
    }

    @Command(
            name = "bundle",
            description =
                    "A zip of a submission's configuration, manifest, events, log and reports, with secrets removed.")
    void bundle(
            @Parameters(paramLabel = "ID") SubmissionId id,
            @Option(names = "--out", paramLabel = "FILE", description = "By default, ID-incident.zip.") @Nullable
                    Path out) {
        Path file = cli.outputFile(requireNonNullElse(out, Path.of(id + "-incident.zip")));
        cli.services().exports().bundle(id, file);
        cli.terminal.note("Saved " + file);
    }
}
