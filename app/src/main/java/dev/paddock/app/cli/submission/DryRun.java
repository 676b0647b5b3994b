package dev.paddock.app.cli.submission;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.paddock.app.cli.Cli;
import dev.paddock.app.cli.ExitCode;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.targets.TargetId;
import dev.paddock.services.submission.Submitter;
import dev.paddock.services.submission.export.SubmissionJson;
import java.util.List;
import picocli.CommandLine.Option;

/** Prints what submitting would create. */
final class DryRun {
    @Option(
            names = "--dry-run",
            description = "Check the spec and show the id and what would be created. Uses no network.")
    boolean asked;

    static int print(Cli cli, List<Submitter.Draft> drafts) {
        if (cli.json) {
            cli.terminal.json(
                    drafts.size() == 1
                            ? json(cli, drafts.getFirst())
                            : drafts.stream().map(draft -> json(cli, draft)).toList());
            return ExitCode.DONE;
        }
        for (Submitter.Draft draft : drafts) {
            cli.terminal.result(draft.id() + " would be created on " + draft.target() + ", with:");
            draft.resources().forEach(resource -> cli.terminal.result("  " + resource));
            cli.services().submitter().preview(draft).ifPresent(manifest -> cli.terminal.result("\n" + manifest));
        }
        cli.terminal.note("The spec is valid. The model itself is checked when it is submitted.");
        return ExitCode.DONE;
    }

    private static ObjectNode json(Cli cli, Submitter.Draft draft) {
        var submission = Submission.pending(
                draft.id(),
                TargetId.parse(draft.target()),
                draft.spec(),
                cli.services().submissions().now());
        return SubmissionJson.of(new SubmissionState(
                        submission,
                        List.of(),
                        null,
                        null,
                        null,
                        null,
                        false,
                        cli.services().leaderboards().rankingRule()))
                .putNull("status")
                .putPOJO("would_create", draft.resources())
                .put("manifest", cli.services().submitter().preview(draft).orElse(null));
    }
}
