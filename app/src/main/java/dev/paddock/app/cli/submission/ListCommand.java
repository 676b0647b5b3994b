package dev.paddock.app.cli.submission;

import dev.paddock.app.cli.Cli;
import dev.paddock.app.cli.ExitCode;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Listing;
import dev.paddock.services.submission.SubmissionQuery;
import dev.paddock.services.submission.Submissions;
import dev.paddock.services.submission.Submitter;
import dev.paddock.services.submission.export.SubmissionJson;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "list", description = "List submissions, newest first.")
final class ListCommand implements Callable<Integer> {
    @Option(
            names = "--status",
            paramLabel = "STATUS",
            description = "Only pending, deployed, failed, inactive, torndown or protected.")
    private @Nullable String status;

    @Option(
            names = "--filter",
            paramLabel = "TEXT",
            description = "Only those with these words in the id, model, name or developer.")
    private String filter = "";

    private final Cli cli;

    ListCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public Integer call() {
        Predicate<Listing> wanted = status == null ? _ -> true : Listing.withStatus(status);
        cli.services().health().checkLocal();
        cli.services().leaderboards().refresh();
        Submissions submissions = cli.services().submissions();
        List<Listing> lines =
                submissions.listing(filter).stream().filter(wanted).toList();
        if (cli.json) {
            cli.terminal.json(submissions.submissionsOf(SubmissionQuery.ALL.matching(filter, null), null).stream()
                    .filter(state -> wanted.test(Listing.of(state)))
                    .map(SubmissionJson::of)
                    .toList());
        } else if (lines.isEmpty()) {
            cli.terminal.note(
                    status == null && filter.isEmpty()
                            ? "No submissions yet. Try `paddock submit " + Submitter.STARTER_MODEL + " --wait`."
                            : "No submission matches.");
        } else {
            cli.terminal.table(SubmissionText.table(lines, submissions.now()));
        }
        Set<SubmissionId> listed = lines.stream().map(Listing::id).collect(Collectors.toSet());
        WaitOption.noteUnattended(
                cli,
                submissions.active().stream()
                        .filter(state -> listed.contains(state.id()))
                        .toList());
        return ExitCode.DONE;
    }
}
