package dev.paddock.app.cli.monitoring;

import dev.paddock.app.cli.Cli;
import dev.paddock.app.cli.Subcommands;
import dev.paddock.services.monitoring.Fleet;
import org.jspecify.annotations.Nullable;

/** Plugs this package into the command line. */
public final class MonitoringCli {
    private MonitoringCli() {}

    public static void register(Subcommands commands) {
        commands.add("deployments", DeploymentsCommand::new);
        commands.add("metrics", MetricsCommand::new);
        commands.add("alerts", AlertsCommand::of);
        commands.add("watch", WatchCommands::of);
        commands.add("cost", CostCommand::new);
        commands.addExport(ExportMetricsCommand::new);
        commands.addExport(ExportCostCommand::new);
    }

    /** Looks at the targets that no engine monitors, and names those that do not answer. */
    static Fleet refreshed(Cli cli, @Nullable String target) {
        Fleet fleet = cli.services().fleet();
        fleet.refresh(target).forEach(problem -> cli.terminal.note("paddock: " + problem));
        return fleet;
    }
}
