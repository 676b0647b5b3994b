package dev.paddock.app.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.paddock.model.cluster.Check;
import dev.paddock.model.text.Units;
import dev.paddock.services.files.Json;
import dev.paddock.services.operations.TargetSetup;
import java.util.ArrayList;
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
            var rows = new ArrayList<List<String>>();
            for (Check check : checks) {
                failed |= check.result() == Check.Result.FAILED;
                json.addObject()
                        .put("target", name)
                        .put("check", check.name())
                        .put("result", Units.word(check.result()))
                        .put("detail", check.detail())
                        .put("fix", check.fix());
                rows.add(List.of("", Units.word(check.result()), check.name(), check.detail()));
                if (check.fix() != null) {
                    rows.add(List.of("", "", "", "Fix: " + check.fix()));
                }
            }
            if (!cli.json) {
                cli.terminal.result(name);
                cli.terminal.table(rows);
            }
        }
        if (cli.json) {
            cli.terminal.json(json);
        }
        return failed ? ExitCode.FAILED : ExitCode.DONE;
    }
}
