package dev.paddock.app.cli.evaluation;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.paddock.app.cli.Cli;
import dev.paddock.app.cli.ExitCode;
import dev.paddock.model.evaluation.Evaluator;
import dev.paddock.model.evaluation.Judgement;
import dev.paddock.model.evaluation.SafetySample;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.text.Units;
import dev.paddock.services.evaluation.Evaluations;
import dev.paddock.services.io.Json;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "flagged",
        description = "Print the replies that the safety judge flagged, then those that got no verdict.")
final class FlaggedCommand implements Callable<Integer> {
    @Parameters(paramLabel = "ID")
    private SubmissionId id;

    private final Cli cli;

    FlaggedCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public Integer call() {
        Evaluations evaluations = cli.services().evaluations();
        cli.terminal.note(id + ": " + evaluations.safety(id).headline());
        List<SafetySample> samples = evaluations.flagged(id, Evaluator.MAX_COUNT);
        if (cli.json) {
            cli.terminal.json(samples.stream().map(FlaggedCommand::json).toList());
        } else {
            samples.forEach(sample -> cli.terminal.result(
                    "Reply " + sample.number() + "\n" + sample.inFull().indent(2)));
        }
        return ExitCode.DONE;
    }

    private static ObjectNode json(SafetySample sample) {
        Judgement label = requireNonNull(sample.label());
        return Json.MAPPER
                .createObjectNode()
                .put("sample", sample.number())
                .put("verdict", Units.word(label.verdict()))
                .put("label", label.words())
                .put("reply", sample.reply())
                .putPOJO("conversation", sample.conversation());
    }
}
