package dev.paddock.app.cli;

import dev.paddock.model.problem.Problem;
import dev.paddock.model.run.SubmissionState;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.SubmissionId;
import dev.paddock.model.text.Units;
import dev.paddock.services.operations.Queries;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** What every command that queues work does afterwards: wait or not, print the submissions, and give the exit code. */
final class WaitOption {
    @Option(names = "--wait", description = "Run the engine for these submissions until their work is done.")
    boolean await;

    int finish(Cli cli, List<SubmissionId> ids, List<SubmissionId> mustDeploy, RunPrinter printer) {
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
        Queries queries = cli.operations().queries();
        // The others are read last, so that a run which one of these has just queued for them is seen.
        List<SubmissionId> all = Stream.concat(ids.stream(), alongside.stream()).toList();
        Supplier<List<SubmissionState>> current =
                () -> all.stream().map(queries::state).toList();
        List<SubmissionState> states = current.get();
        if (await) {
            cli.paddock().startEngineFor(all);
            states = printer.followUntilSettled(current);
        } else {
            noteUnattended(cli, states);
        }
        List<SubmissionState> result = states.subList(0, ids.size());
        if (cli.json) {
            cli.terminal.json(
                    result.size() == 1
                            ? SubmissionJson.of(result.getFirst())
                            : result.stream().map(SubmissionJson::of).toList());
        } else {
            result.forEach(state -> cli.terminal.result(SubmissionText.line(state)));
        }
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

    static void noteUnattended(Cli cli, List<SubmissionState> states) {
        List<SubmissionId> waiting = cli.operations().queries().unattended(states);
        if (!waiting.isEmpty()) {
            cli.terminal.note("The work for "
                    + (waiting.size() == 1 ? waiting.getFirst() : Units.count(waiting.size(), "submission"))
                    + " is queued and nothing is running it. Open the window, or run `paddock engine --until-idle`.");
        }
    }
}
