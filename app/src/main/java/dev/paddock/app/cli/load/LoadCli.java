package dev.paddock.app.cli.load;

import dev.paddock.app.cli.FormOptions;
import dev.paddock.app.cli.Subcommands;
import dev.paddock.model.load.LoadPlan;
import dev.paddock.model.load.ProfilePlan;
import picocli.CommandLine;

/** Plugs this package into the command line. */
public final class LoadCli {
    private LoadCli() {}

    public static void register(Subcommands commands) {
        commands.add("stress", cli -> FormOptions.add(new CommandLine(new StressCommand(cli)), LoadPlan.FIELDS));
        commands.add("profile", cli -> FormOptions.add(new CommandLine(new ProfileCommand(cli)), ProfilePlan.FIELDS));
        commands.add("compare", CompareCommand::new);
        commands.addExport(ExportStressCommand::new);
        commands.addExport(ExportProfileCommand::new);
        commands.addExport(ExportReportCommand::new);
    }
}
