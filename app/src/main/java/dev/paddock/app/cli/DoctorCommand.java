package dev.paddock.app.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.paddock.model.cluster.Check;
import dev.paddock.services.files.Json;
import dev.paddock.services.operations.TargetSetup;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "doctor", description = "Check that targets can take a deployment, and say how to mend what cannot.")
final class DoctorCommand implements Callable<Integer> {
    @Option(names = "--target", paramLabel = "NAME", description = "Only this one.")
    private @Nullable String target;

    private final Cli cli;

    DoctorCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public Integer call() {
        TargetSetup targets = cli.operations().targets();
        ArrayNode json = Json.MAPPER.createArrayNode();
        boolean failed = false;
        for (String name : target == null
                ? targets.list().stream().map(TargetSetup.Entry::name).toList()
                : List.of(target)) {
            List<Check> checks = targets.doctor(name);
            failed |= Checks.anyFailed(checks);
            checks.forEach(check -> json.addObject().put("target", name).setAll(Checks.json(check)));
            if (!cli.json) {
                cli.terminal.result(name);
                cli.terminal.table(Checks.rows(checks));
            }
        }
        if (cli.json) {
            cli.terminal.json(json);
        }
        return failed ? ExitCode.FAILED : ExitCode.DONE;
    }
}
