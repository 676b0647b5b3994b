package dev.paddock.app.cli;

import dev.paddock.model.spec.SpecChange;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionId;
import dev.paddock.services.operations.Submitter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "resubmit",
        description =
                "Deploy the next version of a submission, with any changes. Without --replace, the old version is left as it is.")
final class ResubmitCommand implements Callable<Integer> {
    @Parameters(arity = "1..*", paramLabel = "ID")
    private List<SubmissionId> ids;

    /** Accepted so that a script can pass it to every action. */
    @Option(
            names = {"-y", "--yes"},
            hidden = true)
    boolean yes;

    @Option(
            names = "--replace",
            description = "Deactivate the old version once the new one has passed its stress check.")
    private boolean replace;

    @Mixin
    private SpecOptions spec;

    @Mixin
    private WaitOption wait;

    private final Cli cli;

    ResubmitCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public Integer call() {
        Submitter submitter = cli.operations().submitter();
        // All are checked before any is submitted.
        var drafts = new LinkedHashMap<Submission, Submitter.Draft>();
        for (SubmissionId id : ids) {
            Submission previous = cli.operations().queries().state(id).submission();
            if (replace) {
                Submitter.requireReplaceable(previous);
            }
            previous.assumptions().ifPresent(cli.terminal::note);
            String target = spec.target != null || previous.imported() ? spec.target : previous.target();
            drafts.put(
                    previous,
                    submitter.draft(spec.over(submitter.startingPoint(previous, target), cli.directory), target));
        }
        drafts.forEach((previous, draft) -> SpecChange.between(previous.spec(), draft.spec())
                .forEach(change -> cli.terminal.note("Changed from " + previous.id() + ": " + change)));
        if (spec.dryRun) {
            return DryRun.print(cli, List.copyOf(drafts.values()));
        }
        List<SubmissionId> created = drafts.entrySet().stream()
                .map(entry -> submitter.resubmit(entry.getValue(), entry.getKey(), replace))
                .toList();
        List<SubmissionId> replaced = replace ? ids : List.of();
        return wait.finish(
                cli, created, replaced, created, new RunPrinter(cli, replaced, created.size() + replaced.size() > 1));
    }
}
