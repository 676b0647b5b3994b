package dev.paddock.app.cli.targets;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.paddock.app.cli.Cli;
import dev.paddock.app.cli.ExitCode;
import dev.paddock.model.text.Units;
import dev.paddock.services.io.Json;
import dev.paddock.services.runtime.RuntimeOffer;
import dev.paddock.services.targets.setup.TargetSetup;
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
        var rows =
                new ArrayList<>(List.of(List.of("TARGET", "WHERE", "RUNTIME", "INSTALLED", "FORMAT", "QUANTIZATIONS")));
        ArrayNode json = Json.MAPPER.createArrayNode();
        for (TargetSetup.Entry target : cli.services().targets().list()) {
            ArrayNode runtimes = json.addObject()
                    .put("name", target.name())
                    .put("kind", target.settings() == null ? "local" : "kubernetes")
                    .put("default", target.isDefault())
                    .put("read_only", target.readOnly())
                    .putArray("runtimes");
            for (RuntimeOffer offer : target.runtimes()) {
                runtimes.addObject()
                        .put("name", offer.name())
                        .put("installed", offer.installed())
                        .put("format", Units.word(offer.format()))
                        .putPOJO("quantizations", offer.quantizations());
                rows.add(List.of(
                        target.name()
                                + (target.isDefault() ? " (default)" : "")
                                + (target.readOnly() ? " (read-only)" : ""),
                        target.describe(),
                        offer.name(),
                        offer.installed() ? "yes" : "no",
                        Units.word(offer.format()),
                        offer.quantizations().isEmpty()
                                ? "the converter's profiles"
                                : String.join(", ", offer.quantizations())));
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
