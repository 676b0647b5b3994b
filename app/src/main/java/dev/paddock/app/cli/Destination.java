package dev.paddock.app.cli;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.inference.ForeignServer;
import dev.paddock.services.inference.Responder;
import dev.paddock.services.io.SafeFiles;
import dev.paddock.services.io.Secrets;
import dev.paddock.services.load.HtmlReport;
import dev.paddock.styles.ReportStyle;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What a measuring command is aimed at, and the files that it writes. */
public final class Destination {
    @Parameters(arity = "0..1", paramLabel = "ID")
    @Nullable
    public SubmissionId id;

    @Option(
            names = "--url",
            paramLabel = "URL",
            description =
                    "An OpenAI-compatible server, a base path on it, or a full route. A key is read from PADDOCK_API_KEY.")
    private @Nullable String url;

    @Option(
            names = "--model",
            paramLabel = "NAME",
            description = "With --url; by default the first that the server lists.")
    private @Nullable String model;

    @Option(names = "--ca-file", paramLabel = "FILE", description = "With --url: a PEM file of certificates to trust.")
    private @Nullable Path caFile;

    @Option(names = "--out", paramLabel = "FILE", description = "Also write the results as CSV.")
    private @Nullable Path csv;

    @Option(names = "--report", paramLabel = "FILE", description = "Also write them as HTML, with charts.")
    private @Nullable Path html;

    private String name = "";

    /**
     * Refuses what would otherwise fail only after the work.
     *
     * @param watched the name of a watched deployment, for a command that takes one
     */
    public void check(Cli cli, @Nullable String watched) {
        List<?> given = Stream.of(id, url, watched).filter(Objects::nonNull).toList();
        if (given.size() != 1 || (url == null && (model != null || caFile != null))) {
            throw new BadInputException(
                    "Give either a submission's id, or --url with an optional --model and --ca-file."
                            + (watched == null ? "" : " --watched takes neither."));
        }
        name = given.getFirst().toString();
        Stream.of(csv, html).filter(Objects::nonNull).forEach(cli::outputFile);
    }

    public Responder server(Cli cli, Duration timeout) {
        return ForeignServer.at(
                new ForeignServer.Location(
                        requireNonNull(url), model, caFile == null ? null : cli.directory.resolve(caFile)),
                new Secrets(cli.environment),
                timeout);
    }

    public void save(Cli cli, SafeFiles.Content rows, UnaryOperator<HtmlReport> fill) {
        if (csv != null) {
            SafeFiles.write(cli.outputFile(csv), rows);
        }
        if (html != null) {
            var report = new HtmlReport(name, Instant.now(), new Secrets(cli.environment));
            SafeFiles.write(cli.outputFile(html), fill.apply(report).page(ReportStyle.css()));
        }
    }
}
