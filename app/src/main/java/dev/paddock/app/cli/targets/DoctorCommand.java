package dev.paddock.app.cli.targets;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.paddock.app.cli.Checks;
import dev.paddock.app.cli.Cli;
import dev.paddock.app.cli.ExitCode;
import dev.paddock.model.targets.Check;
import dev.paddock.model.targets.TargetId;
import dev.paddock.services.io.Json;
import dev.paddock.services.targets.setup.TargetSetup;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "doctor", description = "Check that targets can take a deployment, and say how to mend what cannot.")
final class DoctorCommand implements Callable<Integer> {
    @Option(names = "--target", paramLabel = "NAME", description = "Only this one.")
    private @Nullable String target;

    @Option(
            names = "--trial",
            description = "On a cluster, also run a short pod from each image, which tries S3, the Hub and a GPU.")
    private boolean trial;

    private final Cli cli;

    DoctorCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public Integer call() {
        TargetSetup targets = cli.services().targets();
        ArrayNode json = Json.MAPPER.createArrayNode();
        boolean failed = false;
        for (String name : target == null
                ? targets.list().stream().map(TargetSetup.Entry::name).toList()
                : List.of(target)) {
            boolean cluster = TargetId.parse(name).isCluster();
            if (trial && cluster) {
                cli.terminal.note("Trying " + name + " with pods. Pulling their images can take several minutes.");
            }
            List<Check> checks = cli.services().targetChecks().doctor(name, trial);
            failed |= Checks.anyFailed(checks);
            checks.forEach(check -> json.addObject().put("target", name).setAll(Checks.json(check)));
            if (!cli.json) {
                cli.terminal.result(name);
                cli.terminal.table(Checks.rows(checks));
            }
            if (cluster && !trial && !Checks.anyFailed(checks)) {
                cli.terminal.note("No pod was started on " + name
                        + ". Add --trial to see that pods get their images, and reach S3 and the Hub.");
            }
        }
        if (cli.json) {
            cli.terminal.json(json);
        }
        return failed ? ExitCode.FAILED : ExitCode.DONE;
    }
}
