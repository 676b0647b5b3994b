package dev.paddock.app.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.paddock.model.text.Units;
import dev.paddock.services.files.Json;
import dev.paddock.services.targets.RuntimeOffer;
import dev.paddock.services.targets.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(name = "list", description = "List the targets, with their runtimes and quantizations.")
final class TargetListCommand implements Callable<Integer> {
    private final Cli cli;

    TargetListCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public Integer call() {
        var rows = new ArrayList<>(List.of(List.of("TARGET", "RUNTIME", "INSTALLED", "FORMAT", "QUANTIZATIONS")));
        ArrayNode json = Json.MAPPER.createArrayNode();
        for (Target target : cli.paddock().targets().all()) {
            ArrayNode runtimes = json.addObject().put("name", target.name()).putArray("runtimes");
            for (RuntimeOffer offer : target.runtimes()) {
                runtimes.addObject()
                        .put("name", offer.name())
                        .put("installed", offer.installed())
                        .put("format", Units.word(offer.format()))
                        .putPOJO("quantizations", offer.quantizations());
                rows.add(List.of(
                        target.name(),
                        offer.name(),
                        offer.installed() ? "yes" : "no",
                        Units.word(offer.format()),
                        String.join(", ", offer.quantizations())));
            }
        }
        if (cli.json) {
            cli.terminal.json(json);
        } else {
            cli.terminal.table(rows);
        }
        return ExitCode.DONE;
    }
}
