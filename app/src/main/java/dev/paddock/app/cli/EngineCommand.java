package dev.paddock.app.cli;

import dev.paddock.model.run.SubmissionState;
import dev.paddock.model.submission.SubmissionId;
import dev.paddock.services.operations.Queries;
import dev.paddock.services.store.Feed;
import dev.paddock.services.threads.Pause;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "engine",
        description =
                "Run queued work, watch deployed models and carry out the policies, with no window, until stopped.")
final class EngineCommand implements Callable<Integer> {
    private static final Duration POLL = Duration.ofMillis(250);

    @Option(names = "--until-idle", description = "Exit when no work is left; with 3 if a run is blocked.")
    private boolean untilIdle;

    private final Cli cli;

    EngineCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public Integer call() {
        Queries queries = cli.operations().queries();
        Set<SubmissionId> changed = ConcurrentHashMap.newKeySet();
        var printer = new RunPrinter(
                cli, queries.active().stream().map(SubmissionState::id).toList(), true);
        Feed feed = cli.paddock().startFeed(changed::addAll);
        // The engine would do this a moment later, by when it might already seem idle.
        cli.operations().manager().enforce();
        cli.paddock().startEngine();
        cli.terminal.note(
                "The engine is running on " + cli.paddock().workspace().folder());
        while (true) {
            Pause.of(POLL);
            List<SubmissionState> active = untilIdle ? queries.active() : List.of();
            feed.poll();
            List<SubmissionId> ids = List.copyOf(changed);
            ids.forEach(changed::remove);
            printer.print(ids.stream().map(queries::state).toList());
            if (untilIdle && active.stream().allMatch(SubmissionState::idle)) {
                return active.stream().anyMatch(state -> state.nextRun().isPresent())
                        ? ExitCode.BLOCKED
                        : ExitCode.DONE;
            }
        }
    }
}
