package dev.paddock.app.cli.engine;

import dev.paddock.app.api.ApiServer;
import dev.paddock.app.api.TlsIdentity;
import dev.paddock.app.cli.Cli;
import dev.paddock.app.cli.ExitCode;
import dev.paddock.app.cli.submission.RunPrinter;
import dev.paddock.model.engine.EngineRole;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.subject.Topic;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.services.db.Feed;
import dev.paddock.services.db.StoreException;
import dev.paddock.services.io.Pause;
import dev.paddock.services.submission.Submissions;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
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

    @Option(names = "--listen", paramLabel = "HOST:PORT", description = "Serve the HTTP API, health and metrics there.")
    private @Nullable String listen;

    @Option(names = "--tls-cert", paramLabel = "FILE", description = "Serve HTTPS with this PEM certificate chain.")
    private @Nullable Path certificate;

    @Option(
            names = "--tls-key",
            paramLabel = "FILE",
            description = "Its PEM key. Both are read again when they change.")
    private @Nullable Path key;

    private final Cli cli;

    EngineCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public Integer call() {
        BooleanSupplier stopped = cli.stopSignal();
        if (!cli.json) {
            cli.paddock().logToStandardOutput();
        }
        listen();
        Submissions submissions = cli.services().submissions();
        Set<SubmissionId> changed = ConcurrentHashMap.newKeySet();
        var printer = new RunPrinter(
                cli, submissions.active().stream().map(SubmissionState::id).toList(), true);
        Feed feed = cli.paddock().startFeed(changes -> changed.addAll(changes.submissions(Topic.STATE, Topic.LOG)));
        // The engine would do this a moment later, by when it might already seem idle.
        cli.services().manager().enforce();
        EngineRole role = cli.paddock().startEngine(EngineRole.Mode.ENGINE);
        cli.terminal.note(
                "The engine is running on " + cli.services().storage().facts().database());
        for (boolean outage = false; !stopped.getAsBoolean(); ) {
            Pause.of(POLL);
            try {
                List<SubmissionState> active = untilIdle
                        ? submissions.active().stream()
                                .filter(state -> role.worksOn(state.submission().targetId()))
                                .toList()
                        : List.of();
                feed.poll();
                List<SubmissionId> ids = List.copyOf(changed);
                ids.forEach(changed::remove);
                printer.print(ids.stream().map(submissions::state).toList());
                if (outage) {
                    cli.terminal.note("The store answers again.");
                }
                outage = false;
                cli.noteUnreadableRows();
                if (untilIdle && active.stream().allMatch(SubmissionState::idle)) {
                    return active.stream().anyMatch(state -> state.nextRun().isPresent())
                            ? ExitCode.BLOCKED
                            : ExitCode.DONE;
                }
            } catch (StoreException e) {
                if (!outage) {
                    cli.terminal.note(e.getMessage() + " The engine waits, and goes on by itself.");
                }
                outage = true;
            }
        }
        return ExitCode.DONE;
    }

    private void listen() {
        if ((certificate == null) != (key == null) || (key != null && listen == null)) {
            throw new BadInputException("--tls-cert and --tls-key go together, and with --listen.");
        }
        if (listen == null) {
            return;
        }
        InetSocketAddress address = ApiServer.address(listen);
        TlsIdentity tls = certificate == null || key == null
                ? null
                : new TlsIdentity(cli.directory.resolve(certificate), cli.directory.resolve(key));
        int port = cli.paddock().startApi(address, tls);
        cli.terminal.note("The API is at " + (tls == null ? "http://" : "https://")
                + listen.substring(0, listen.lastIndexOf(':') + 1) + port);
        if (tls == null && !address.getAddress().isLoopbackAddress()) {
            cli.terminal.note(
                    "Without TLS, tokens cross the network as plain text. Add --tls-cert and --tls-key, unless a proxy beside it ends TLS.");
        }
    }
}
