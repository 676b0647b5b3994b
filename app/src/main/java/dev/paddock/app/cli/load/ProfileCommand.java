package dev.paddock.app.cli.load;

import dev.paddock.app.cli.Cli;
import dev.paddock.app.cli.Destination;
import dev.paddock.app.cli.ExitCode;
import dev.paddock.app.cli.FormOptions;
import dev.paddock.app.cli.submission.RunPrinter;
import dev.paddock.app.cli.submission.WaitOption;
import dev.paddock.model.load.LoadPlan;
import dev.paddock.model.load.Profile;
import dev.paddock.model.load.ProfilePlan;
import dev.paddock.model.load.ProfilePoint;
import dev.paddock.model.load.StressPlan;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.inference.Responder;
import dev.paddock.services.load.MeasurementJson;
import dev.paddock.services.load.ProfileCsv;
import dev.paddock.services.load.Profiler;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "profile",
        sortOptions = false,
        description =
                "Measure latency and throughput at rising batch sizes, and find the throughput at a latency budget.")
final class ProfileCommand implements Callable<Integer> {
    @Mixin
    private Destination to;

    @Option(
            names = "--rate",
            paramLabel = "PER_SECOND",
            description = "Also say how many GPUs this many requests a second need.")
    private @Nullable Double rate;

    @Option(names = "--last", description = "Print the submission's latest profile, and measure nothing.")
    private boolean last;

    @CommandLine.Spec
    private CommandLine.Model.CommandSpec command;

    private final Cli cli;

    ProfileCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public Integer call() {
        to.check(cli, null);
        Optional.ofNullable(rate).ifPresent(Profile::requireRate);
        Map<String, String> values = FormOptions.given(command, ProfilePlan.FIELDS);
        SubmissionId id = to.id;
        if (last && (id == null || !values.isEmpty())) {
            throw new BadInputException("--last takes a submission's id, and none of the options for measuring.");
        }
        if (id == null) {
            return measure(ProfilePlan.read(values, LoadPlan.BUDGET_SECONDS));
        }
        if (!last) {
            var printer = new RunPrinter(cli, List.of(id), false);
            cli.services().profiles().start(id, values);
            int code = WaitOption.awaitFollowUps(cli, List.of(id), Profile.RUN, printer);
            if (code != ExitCode.DONE) {
                return code;
            }
        }
        return print(cli.services()
                .submissions()
                .state(id)
                .profile()
                .orElseThrow(() -> new BadInputException(id + " has no profile. Leave --last out to measure one.")));
    }

    /** Nothing stores this profile, so Ctrl-C keeps the batch sizes that are done. */
    private int measure(ProfilePlan plan) {
        BooleanSupplier stopped = cli.stopSignal();
        Responder server = to.server(cli, StressPlan.STANDARD.timeout());
        var _ = server.prepare(StressPlan.STANDARD.load());
        server.findings().forEach(cli.terminal::note);
        var latest = new AtomicReference<>(Profile.begin(plan));
        try {
            return print(new Profiler(server, StressPlan.STANDARD, 1, InstantSource.system())
                    .finish(
                            latest.get(),
                            _ -> {
                                if (stopped.getAsBoolean()) {
                                    throw new CancellationException();
                                }
                            },
                            (profile, news) -> {
                                latest.set(profile);
                                cli.terminal.note(news);
                            }));
        } catch (CancellationException e) {
            print(latest.get().warning("It was stopped early, and the batch size then being measured is left out."));
            return ExitCode.FAILED;
        }
    }

    private int print(Profile profile) {

        if (cli.json) {
            cli.terminal.json(MeasurementJson.profile(profile, rate));
        } else {
            cli.terminal.table(Profile.COLUMNS, profile.points().stream().map(ProfilePoint::cells));
            cli.terminal.result("\n" + profile.describe());
            Optional.ofNullable(rate).map(profile::describeNeed).ifPresent(cli.terminal::result);
        }
        profile.warnings().forEach(cli.terminal::note);
        to.save(cli, out -> new ProfileCsv(out, false).write(to.id, profile), report -> report.profile(profile));
        // To a sweep that chooses its own sizes, failures only mark the server's limit.
        return last
                        || profile.refused().isEmpty()
                        || profile.plan().batchSizes().isEmpty()
                ? ExitCode.DONE
                : ExitCode.FAILED;
    }
}
