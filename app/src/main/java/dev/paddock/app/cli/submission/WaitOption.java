package dev.paddock.app.cli.submission;

import dev.paddock.app.cli.Cli;
import dev.paddock.app.cli.ExitCode;
import dev.paddock.model.engine.Run;
import dev.paddock.model.engine.RunKind;
import dev.paddock.model.engine.RunState;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.text.Units;
import dev.paddock.services.submission.Submissions;
import dev.paddock.services.submission.export.SubmissionJson;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** What every command that queues work does afterwards: wait or not, print the submissions, and give the exit code. */
public final class WaitOption {
    @Option(names = "--wait", description = "Run the engine for these submissions until their work is done.")
    public boolean await;

    public int finish(Cli cli, List<SubmissionId> ids, List<SubmissionId> mustDeploy, RunPrinter printer) {
        return finish(cli, ids, List.of(), mustDeploy, printer);
    }

    /**
     * @param alongside others whose runs follow from these, which are worked on but are no part of the result
     * @param mustDeploy those for which anything but a deployed model counts as failure
     */
    int finish(
            Cli cli,
            List<SubmissionId> ids,
            List<SubmissionId> alongside,
            List<SubmissionId> mustDeploy,
            RunPrinter printer) {
        Submissions submissions = cli.services().submissions();
        // The others are read last, so that a run which one of these has just queued for them is seen.
        List<SubmissionId> all = Stream.concat(ids.stream(), alongside.stream()).toList();
        Supplier<List<SubmissionState>> current =
                () -> all.stream().map(submissions::state).toList();
        List<SubmissionState> states = current.get();
        if (await) {
            cli.paddock().startEngineFor(all, false);
            noteUnreachable(cli, states);
            states = printer.follow(current, SubmissionState::settled);
            noteFollowUps(cli, states);
        } else {
            noteUnattended(cli, states);
        }
        print(cli, states.subList(0, ids.size()));
        if (!await) {
            return ExitCode.DONE;
        }
        int code = ExitCode.DONE;
        for (SubmissionState state : states) {
            boolean blocked = state.openRun().isPresent();
            if (blocked
                    || (mustDeploy.contains(state.id()) && state.submission().status() != Status.DEPLOYED)) {
                cli.terminal.note("paddock: " + state.id() + (blocked ? " is blocked. " : " was not deployed. ")
                        + state.problem()
                                .map(Problem::inFull)
                                .orElse("Another action came first; see `paddock show`."));
                code = Math.max(code, blocked ? ExitCode.BLOCKED : ExitCode.FAILED);
            }
        }
        return code;
    }

    /** For follow-ups that have just been queued, and whose failure changes no status. */
    public int finishFollowUps(Cli cli, List<SubmissionId> ids, RunKind kind, RunPrinter printer) {
        if (await) {
            return awaitFollowUps(cli, ids, kind, printer);
        }
        noteUnattended(
                cli, ids.stream().map(cli.services().submissions()::state).toList());
        return ExitCode.DONE;
    }

    public static int awaitFollowUps(Cli cli, List<SubmissionId> ids, RunKind kind, RunPrinter printer) {
        Supplier<List<SubmissionState>> current =
                () -> ids.stream().map(cli.services().submissions()::state).toList();
        // A measurement waits for whatever else is being done to its server.
        cli.paddock()
                .startEngineFor(
                        Stream.concat(
                                        ids.stream(),
                                        current.get().stream()
                                                .flatMap(state -> state.submission().sharesWith().stream())
                                                .filter(other -> !cli.services()
                                                        .submissions()
                                                        .state(other)
                                                        .settled()))
                                .toList(),
                        true);
        int code = ExitCode.DONE;
        for (SubmissionState state : printer.follow(current, now -> now.idle() || !now.hasOpen(kind))) {
            if (state.latest(kind).filter(run -> run.state() == RunState.DONE).isEmpty()) {
                cli.terminal.note("paddock: the " + kind + " run of " + state.id() + " did not finish. "
                        + state.nextRun()
                                .filter(_ -> state.hasOpen(kind))
                                .or(() -> state.latest(kind))
                                .map(Run::problem)
                                .map(Problem::inFull)
                                .orElse("Another action came first; see `paddock show`."));
                code = Math.max(code, state.hasOpen(kind) ? ExitCode.BLOCKED : ExitCode.FAILED);
            }
        }
        return code;
    }

    public static void print(Cli cli, List<SubmissionState> states) {
        if (cli.json) {
            cli.terminal.json(
                    states.size() == 1
                            ? SubmissionJson.of(states.getFirst())
                            : states.stream().map(SubmissionJson::of).toList());
        } else {
            states.forEach(state -> cli.terminal.result(SubmissionText.line(state)));
        }
    }

    /** Waiting would otherwise last, without a word, until that computer is switched on. */
    private static void noteUnreachable(Cli cli, List<SubmissionState> states) {
        String here = cli.services().storage().facts().localTarget();
        states.stream()
                .map(state -> state.submission().targetId())
                .distinct()
                .filter(target -> target.isLocal() && !target.reachableFrom(here))
                .forEach(target ->
                        cli.terminal.note("Waiting for Paddock on " + target.name() + ", which alone can do this."));
    }

    private static void noteFollowUps(Cli cli, List<SubmissionState> states) {
        states.forEach(state -> state.followUps()
                .forEach(run -> cli.terminal.note("The " + run.kind() + " run of " + state.id()
                        + " follows; the window or `paddock engine --until-idle` runs it.")));
    }

    public static void noteUnattended(Cli cli, List<SubmissionState> states) {
        List<SubmissionId> waiting = cli.services().unattended().among(states);
        if (!waiting.isEmpty() && cli.paddock().copy().isEmpty()) {
            cli.terminal.note("The work for "
                    + (waiting.size() == 1 ? waiting.getFirst() : Units.count(waiting.size(), "submission"))
                    + " is queued and nothing is running it. Open the window, or run `paddock engine --until-idle`.");
        }
    }
}
