package dev.paddock.app.cli.evaluation;

import dev.paddock.app.cli.Cli;
import dev.paddock.app.cli.submission.RunPrinter;
import dev.paddock.app.cli.submission.WaitOption;
import dev.paddock.model.evaluation.SafetyScore;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.evaluation.Evaluations;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "score", description = "Measure the family-friendly score, or continue an unfinished one.")
final class ScoreCommand implements Callable<Integer> {
    @Parameters(arity = "1..*", paramLabel = "ID")
    private List<SubmissionId> ids;

    @Option(names = "--replies", paramLabel = "N", description = "Default: the safety judge's.")
    private @Nullable Integer replies;

    @Mixin
    private WaitOption wait;

    private final Cli cli;

    ScoreCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public Integer call() {
        List<SubmissionId> chosen = ids.stream().distinct().toList();
        Evaluations evaluations = cli.services().evaluations();
        var printer = new RunPrinter(cli, chosen, chosen.size() > 1);
        evaluations.score(chosen, replies, "");
        int code = wait.finishFollowUps(cli, chosen, SafetyScore.RUN, printer);
        if (cli.json) {
            WaitOption.print(
                    cli,
                    chosen.stream().map(cli.services().submissions()::state).toList());
        } else {
            chosen.forEach(
                    id -> cli.terminal.result(id + "  " + evaluations.safety(id).headline()));
        }
        return code;
    }
}
