package dev.paddock.app.cli.submission;

import dev.paddock.app.cli.Cli;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.submission.Submitter;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "submit", description = "Deploy a model from a Hub repository or a folder.")
final class SubmitCommand implements Callable<Integer> {
    @Parameters(arity = "0..1", paramLabel = "REPO|FOLDER", description = "The model; overrides the spec's model_repo.")
    private @Nullable String source;

    @Mixin
    private SpecOptions spec;

    @Mixin
    private DryRun dryRun;

    @Mixin
    private WaitOption wait;

    private final Cli cli;

    SubmitCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public Integer call() {
        Map<String, Object> document = spec.of(source, cli.directory);
        Submitter submitter = cli.services().submitter();
        Submitter.Draft draft = submitter.draft(document, spec.target);
        submitter.warnings(draft).forEach(cli.terminal::note);
        if (dryRun.asked) {
            return DryRun.print(cli, List.of(draft));
        }
        List<SubmissionId> created = List.of(submitter.submit(draft));
        return wait.finish(cli, created, created, new RunPrinter(cli, List.of(), false));
    }
}
