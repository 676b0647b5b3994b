package dev.paddock.app.cli.submission;

import dev.paddock.app.cli.Subcommands;
import dev.paddock.model.submission.Action;
import dev.paddock.model.text.Units;

/** Plugs this package into the command line. */
public final class SubmissionCli {
    private SubmissionCli() {}

    public static void register(Subcommands commands) {
        commands.add("submit", SubmitCommand::new);
        commands.add("size", SizeCommand::new);
        commands.add("list", ListCommand::new);
        commands.add("show", ShowCommand::new);
        commands.add("resubmit", ResubmitCommand::new);
        for (Action action : Action.values()) {
            commands.add(Units.word(action), cli -> ActionCommand.of(cli, action));
        }
        commands.add("chat", ChatCommand::new);
        commands.add("note", NoteCommand::new);
        commands.add("tag", TagCommand::new);
        commands.addExport(ExportBundleCommand::new);
    }
}
