package dev.paddock.app.cli.submission;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.fields.Documents;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.submission.spec.SpecReader;
import dev.paddock.services.io.DocumentFiles;
import dev.paddock.services.submission.Assignments;
import dev.paddock.services.submission.Submitter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that shape a spec, for {@code submit}, {@code resubmit} and {@code size}. */
final class SpecOptions {
    @Option(names = "--spec", paramLabel = "FILE", description = "A JSON or YAML file of fields; see docs/specs.md.")
    @Nullable
    Path file;

    @Option(
            names = "--set",
            paramLabel = "FIELD=VALUE",
            description = "Set one field, such as generation_params.best_of=2 or formatter=chatml. Repeatable.")
    List<String> assignments = List.of();

    @Option(names = "--target", paramLabel = "NAME", description = "Where to deploy.")
    @Nullable
    String target;

    /** {@code base}, overlaid by the file and then by each {@code --set}. */
    Map<String, Object> over(Map<String, Object> base, Path directory) {
        Map<String, Object> document = base;
        if (file != null) {
            Path path = directory.resolve(file);
            // A folder named in a file is looked for beside that file.
            document = SpecReader.overlay(
                    document, Submitter.resolveFolder(DocumentFiles.read(path), requireNonNull(path.getParent())));
        }
        for (String assignment : assignments) {
            document = SpecReader.overlay(document, Submitter.resolveFolder(parse(assignment), directory));
        }
        return document;
    }

    /** A new spec, for the model that the command names if it names one. */
    Map<String, Object> of(@Nullable String source, Path directory) {
        Map<String, Object> document = over(Map.of(), directory);
        return source == null
                ? document
                : Documents.overlay(document, Submitter.resolveFolder(Map.of("model_repo", source), directory));
    }

    static Map<String, Object> parse(String assignment) {
        int equals = assignment.indexOf('=');
        if (equals < 1) {
            throw new BadInputException("--set needs FIELD=VALUE, such as generation_params.best_of=2.");
        }
        return Assignments.of(Assignments.path(assignment.substring(0, equals)), assignment.substring(equals + 1));
    }
}
