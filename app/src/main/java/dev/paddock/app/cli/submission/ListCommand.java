package dev.paddock.app.cli.submission;

import dev.paddock.app.cli.Cli;
import dev.paddock.app.cli.ExitCode;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Listing;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.services.submission.SubmissionQuery;
import dev.paddock.services.submission.Submissions;
import dev.paddock.services.submission.Submitter;
import dev.paddock.services.submission.export.SubmissionJson;
import java.util.Iterator;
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
            completionCandidates = Statuses.class,
            description = "Only pending, deployed, failed, inactive, torndown or protected.")
    private @Nullable String status;

    @Option(
            names = "--filter",
            paramLabel = "TEXT",
            description =
                    "Only those with these words in the id, model, name or developer. A word can also be target:, tag:, gpus:, quantization: or endpoint: with a value.")
    private String filter = "";

    @Option(names = "--target", paramLabel = "NAME", description = "Only those on this target.")
    private @Nullable String target;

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
        SubmissionQuery query =
                SubmissionQuery.ALL.matching(filter, null).on(target == null ? null : submissions.targetNamed(target));
        Set<SubmissionId> listed = cli.json ? printJson(query, wanted) : printTable(query, wanted);
        WaitOption.noteUnattended(
                cli,
                submissions.active().stream()
                        .filter(state -> listed.contains(state.id()))
                        .toList());
        return ExitCode.DONE;
    }

    private Set<SubmissionId> printJson(SubmissionQuery query, Predicate<Listing> wanted) {
        List<SubmissionState> states = cli.services().submissions().submissionsOf(query, null).stream()
                .filter(state -> status == null || wanted.test(Listing.of(state)))
                .toList();
        cli.terminal.json(states.parallelStream().map(SubmissionJson::of).toList());
        return states.stream().map(SubmissionState::id).collect(Collectors.toSet());
    }

    private Set<SubmissionId> printTable(SubmissionQuery query, Predicate<Listing> wanted) {
        List<Listing> lines = cli.services().submissions().listing(query).stream()
                .filter(wanted)
                .toList();
        if (lines.isEmpty()) {
            cli.terminal.note(
                    status == null && target == null && filter.isEmpty()
                            ? "No submissions yet. Try `paddock submit " + Submitter.STARTER_MODEL + " --wait`."
                            : "No submission matches.");
        } else {
            cli.terminal.table(
                    SubmissionText.table(lines, cli.services().submissions().now()));
        }
        return lines.stream().map(Listing::id).collect(Collectors.toSet());
    }

    static final class Statuses implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Listing.STATUS_WORDS.iterator();
        }
    }
}
