package dev.paddock.app.cli;

import dev.paddock.model.run.SubmissionState;
import dev.paddock.model.submission.Submission;
import dev.paddock.services.operations.Queries;
import dev.paddock.services.operations.Submitter;
import dev.paddock.services.reports.SubmissionJson;
import dev.paddock.services.store.SubmissionQuery;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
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
        Predicate<Submission> wanted = status == null ? _ -> true : Submission.withStatus(status);
        cli.paddock().watch().checkLocal();
        cli.operations().leaderboards().refresh();
        Queries queries = cli.operations().queries();
        List<SubmissionState> states = queries.page(SubmissionQuery.ALL.matching(filter, null)).rows().stream()
                .filter(state -> wanted.test(state.submission()))
                .toList();
        if (cli.json) {
            cli.terminal.json(states.stream().map(SubmissionJson::of).toList());
        } else if (states.isEmpty()) {
            cli.terminal.note(
                    status == null && filter.isEmpty()
                            ? "No submissions yet. Try `paddock submit " + Submitter.STARTER_MODEL + " --wait`."
                            : "No submission matches.");
        } else {
            cli.terminal.table(SubmissionText.table(states, queries.now()));
        }
        WaitOption.noteUnattended(cli, states);
        return ExitCode.DONE;
    }
}
