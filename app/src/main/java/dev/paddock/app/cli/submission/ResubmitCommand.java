package dev.paddock.app.cli.submission;

import dev.paddock.app.cli.Cli;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Submission;
import dev.paddock.services.submission.Resubmissions;
import dev.paddock.services.submission.Submitter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

    @Option(names = "--same-commit", description = "Keep the old version's commit, even if its branch has moved.")
    private boolean sameCommit;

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
        Submitter submitter = cli.services().submitter();
        Resubmissions resubmissions = cli.services().resubmissions();
        // All are checked before any is submitted.
        var plans = new LinkedHashMap<SubmissionId, Resubmissions.Plan>();
        for (SubmissionId id : ids) {
            Submission previous = cli.services().submissions().state(id).submission();
            if (replace) {
                Resubmissions.requireReplaceable(previous);
            }

            String target = spec.target != null || previous.imported() ? spec.target : previous.target();
            Map<String, Object> document = spec.over(resubmissions.startingPoint(previous, target), cli.directory);
            previous.assumptions().ifPresent(cli.terminal::note);
            plans.put(
                    id,
                    resubmissions.plan(
                            previous,
                            submitter.draft(
                                    sameCommit ? Resubmissions.atSameCommit(document, previous) : document, target)));
        }
        plans.forEach((id, plan) -> {
            plan.changes().forEach(change -> cli.terminal.note("Changed from " + id + ": " + change));
            Optional.ofNullable(plan.doubt()).ifPresent(cli.terminal::note);
            submitter.warning(plan.draft()).ifPresent(cli.terminal::note);
        });
        if (spec.dryRun) {
            return DryRun.print(
                    cli, plans.values().stream().map(Resubmissions.Plan::draft).toList());
        }
        List<SubmissionId> created = plans.values().stream()
                .map(plan -> resubmissions.submit(plan, replace))
                .toList();
        List<SubmissionId> replaced = replace ? ids : List.of();
        return wait.finish(
                cli, created, replaced, created, new RunPrinter(cli, replaced, created.size() + replaced.size() > 1));
    }
}
