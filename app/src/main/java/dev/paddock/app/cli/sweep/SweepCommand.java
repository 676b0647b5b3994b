package dev.paddock.app.cli.sweep;

import dev.paddock.app.cli.Cli;
import dev.paddock.app.cli.ExitCode;
import dev.paddock.app.cli.submission.RunPrinter;
import dev.paddock.app.cli.submission.WaitOption;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.sweep.Sweep;
import dev.paddock.model.sweep.Variation;
import dev.paddock.services.io.Json;
import dev.paddock.services.submission.export.SubmissionJson;
import dev.paddock.services.sweep.SweepPlan;
import dev.paddock.services.sweep.Sweeps;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "sweep",
        description =
                "Submit a version for each value of one or more fields. Those that differ only in sampling share a server.")
final class SweepCommand implements Callable<Integer> {
    @Parameters(paramLabel = "ID", description = "The submission to vary.")
    private SubmissionId base;

    @Option(
            names = "--vary",
            required = true,
            paramLabel = "FIELD=V1,V2,...",
            description = "Such as temperature=0.7,0.9. With several, every combination is tried.")
    private List<String> variations;

    @Option(names = "--dry-run", description = "Show the versions, the time and the GPUs, and submit nothing.")
    private boolean dryRun;

    @Mixin
    private WaitOption wait;

    private final Cli cli;

    SweepCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public Integer call() {
        Sweeps sweeps = cli.services().sweeps();
        SweepPlan plan =
                sweeps.plan(base, variations.stream().map(Variation::parse).toList());
        plan.outlook().forEach(cli.terminal::note);
        if (dryRun) {
            printPlan(plan);
            return ExitCode.DONE;
        }
        Sweep sweep = sweeps.start(plan);
        Supplier<List<SubmissionState>> current = () -> sweep.members().stream()
                .map(cli.services().submissions()::state)
                .toList();
        if (wait.await) {
            cli.paddock().startEngineFor(sweep.members(), true);
            new RunPrinter(cli, List.of(), true)
                    .follow(
                            () -> {
                                sweeps.takeTurns();
                                return current.get();
                            },
                            SubmissionState::idle);
        }
        List<SubmissionState> states = current.get();
        if (cli.json) {
            cli.terminal.json(states.stream().map(SubmissionJson::of).toList());
        } else {
            SweepsCommand.print(cli, sweeps.results(sweep.id()));
        }
        cli.terminal.note("This is sweep " + sweep.id() + ". `paddock sweeps show " + sweep.id()
                + "` has its table, and `paddock sweeps keep " + sweep.id() + " ID` ends it.");
        WaitOption.noteUnattended(cli, states);
        return wait.await ? states.stream().mapToInt(this::outcome).max().orElseThrow() : ExitCode.DONE;
    }

    private void printPlan(SweepPlan plan) {
        if (cli.json) {
            cli.terminal.json(plan.versions().stream()
                    .map(version -> Json.MAPPER
                            .createObjectNode()
                            .put("assignments", version.assignments())
                            .put("server", version.server())
                            .putPOJO("spec", version.draft().spec().toDocument()))
                    .toList());
        } else {
            plan.versions().forEach(version -> cli.terminal.result(version.describe()));
        }
    }

    /** One that has given its turn to the next is inactive, and has passed all the same. */
    private int outcome(SubmissionState state) {
        boolean blocked = state.openRun().isPresent();
        if (!blocked && state.submission().status() != Status.FAILED) {
            return ExitCode.DONE;
        }
        cli.terminal.note("paddock: " + state.id() + (blocked ? " is blocked. " : " was not deployed. ")
                + state.problem().map(Problem::inFull).orElse(""));
        return blocked ? ExitCode.BLOCKED : ExitCode.FAILED;
    }
}
