package dev.paddock.app.cli.evaluation;

import dev.paddock.app.cli.Subcommands;

/** Plugs this package into the command line. */
public final class EvaluationCli {
    private EvaluationCli() {}

    public static void register(Subcommands commands) {
        commands.add("score", ScoreCommand::new);
        commands.add("flagged", FlaggedCommand::new);
        commands.add("evaluator", EvaluatorCommands::of);
    }
}
