package dev.paddock.app.cli.submission;

import dev.paddock.app.cli.Cli;
import dev.paddock.app.cli.ExitCode;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Listing;
import dev.paddock.model.submission.StatusFilter;
import dev.paddock.services.submission.SubmissionQuery;
import dev.paddock.services.submission.Submitter;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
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
        var wanted = new StatusFilter(status);
        cli.services().health().checkLocal();
        cli.services().leaderboards().refresh();
        SubmissionQuery query = SubmissionQuery.ALL
                .matching(filter, null)
                .on(target == null ? null : cli.services().targets().recordedName(target));
        Set<SubmissionId> listed = cli.json ? printJson(query, wanted) : printTable(query, wanted);
        WaitOption.noteUnattended(
                cli,
                cli.services().submissions().active().stream()
                        .filter(state -> listed.contains(state.id()))
                        .toList());
        return ExitCode.DONE;
    }

    private Set<SubmissionId> printJson(SubmissionQuery query, StatusFilter wanted) {
        var listed = new HashSet<SubmissionId>();
        cli.terminal.jsonList(cli.services()
                .exports()
                .list(query, wanted)
                .peek(json ->
                        listed.add(SubmissionId.parse(json.path("submission_id").asText()))));
        return listed;
    }

    private Set<SubmissionId> printTable(SubmissionQuery query, StatusFilter wanted) {
        List<Listing> lines = cli.services().submissions().listing(query).stream()
                .filter(line -> wanted.matches(line.status(), line.isProtected()))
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
            return StatusFilter.WORDS.iterator();
        }
    }
}
