package dev.paddock.app.cli.submission;

import dev.paddock.app.cli.Cli;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.spec.SpecChange;
import dev.paddock.model.submission.spec.SpecReader;
import dev.paddock.model.text.Sentences;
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

    @Option(
            names = "--share",
            description =
                    "Run on the old version's server. Only sampling, the formatter and the reward model may differ.")
    private boolean share;

    @Option(
            names = "--fix",
            description = "Make the change that is advised after a failure for lack of memory or context.")
    private boolean fix;

    @Mixin
    private SpecOptions spec;

    @Mixin
    private DryRun dryRun;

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
            Map<String, Object> document = spec.over(
                    SpecReader.overlay(resubmissions.startingPoint(previous, target), advised(previous)),
                    cli.directory);
            previous.assumptions().ifPresent(cli.terminal::note);
            plans.put(
                    id,
                    resubmissions.plan(
                            previous,
                            submitter.draft(
                                    sameCommit ? Resubmissions.atSameCommit(document, previous) : document, target)));
        }
        if (share) {
            plans.values().forEach(Resubmissions::requireShareable);
        }
        plans.forEach((id, plan) -> {
            plan.changes().forEach(change -> cli.terminal.note("Changed from " + id + ": " + change));
            Optional.ofNullable(plan.doubt()).ifPresent(cli.terminal::note);
            submitter.warnings(plan.draft()).forEach(cli.terminal::note);
        });
        if (dryRun.asked) {
            return DryRun.print(
                    cli,
                    plans.values().stream()
                            .map(plan -> share ? plan.draft().sharing(plan.previous()) : plan.draft())
                            .toList());
        }
        List<SubmissionId> created = plans.values().stream()
                .map(plan -> resubmissions.submit(plan, replace, share))
                .toList();
        List<SubmissionId> replaced = replace ? ids : List.of();
        return wait.finish(
                cli, created, replaced, created, new RunPrinter(cli, replaced, created.size() + replaced.size() > 1));
    }

    /** The change to make. Without --fix it is only named. */
    private Map<String, Object> advised(Submission previous) {
        Optional<Map<String, Object>> advice = cli.services().resubmissions().fix(previous);
        if (fix) {
            return advice.orElseThrow(() -> new BadInputException("There is no fix to offer for " + previous.id()
                    + ". See `paddock show " + previous.id() + "`, and make the change with --set."));
        }
        advice.ifPresent(change -> cli.terminal.note(previous.id() + " failed for lack of room. --fix would change "
                + Sentences.list(SpecChange.between(previous.spec(), SpecReader.changed(previous.spec(), change)))
                + "."));
        return Map.of();
    }
}
