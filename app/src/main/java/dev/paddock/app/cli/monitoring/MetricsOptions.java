package dev.paddock.app.cli.monitoring;

import dev.paddock.app.cli.Cli;
import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.monitoring.serving.MetricHistory;
import dev.paddock.model.problem.BadInputException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Whose metrics are meant, and of when. */
final class MetricsOptions {
    @Parameters(paramLabel = "SERVER", description = "A deployment's name, or a submission's id.")
    private String server;

    @Option(names = "--target", paramLabel = "NAME", description = "Needed only if several targets have that name.")
    private @Nullable String target;

    @Mixin
    private PeriodOptions period;

    MetricHistory read(Cli cli, int mostPoints) {
        DeploymentKey key = find(cli);
        return cli.services()
                .metrics()
                .of(
                        key,
                        period.range(Duration.ofHours(1), cli.services().fleet().now()),
                        mostPoints);
    }

    private DeploymentKey find(Cli cli) {
        DeploymentKey key;
        try {
            key = cli.services().fleet().find(server, target);
        } catch (BadInputException _) {
            // It may be on a cluster that nobody has looked at yet.
            return MonitoringCli.refreshed(cli, target).find(server, target);
        }
        MonitoringCli.refreshed(cli, key.target());
        return key;
    }
}
