package dev.paddock.app.cli.submission;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.fields.Documents;
import dev.paddock.model.fields.Fields;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.submission.spec.SpecReader;
import dev.paddock.model.text.Escapes;
import dev.paddock.services.io.DocumentFiles;
import dev.paddock.services.submission.Submitter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that shape a spec, for {@code submit} and {@code resubmit}. */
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

    @Option(
            names = "--dry-run",
            description = "Check the spec and show the id and what would be created. Uses no network.")
    boolean dryRun;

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
            int equals = assignment.indexOf('=');
            if (equals < 1) {
                throw new BadInputException("--set needs FIELD=VALUE, such as generation_params.best_of=2.");
            }
            String field = Fields.normalKey(assignment.substring(0, equals));
            document = SpecReader.overlay(
                    document,
                    Submitter.resolveFolder(
                            Documents.at(field, valueOf(field, assignment.substring(equals + 1))), directory));
        }
        return document;
    }

    private static Object valueOf(String field, String text) {
        // Stopping words that are not written as a list stay text, which the spec's rules then refuse.
        if (field.endsWith("stopping_words") && text.stripLeading().startsWith("[")) {
            return requireNonNull(DocumentFiles.yaml(text, "--set " + field));
        }
        return field.endsWith("_template") ? Escapes.unescape(text) : text;
    }
}
