package dev.paddock.app.cli.monitoring;

import dev.paddock.app.cli.Cli;
import dev.paddock.model.monitoring.cost.CostRow;
import dev.paddock.model.monitoring.cost.GpuPrices;
import dev.paddock.model.problem.BadInputException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "cost", description = "GPU-hours, idle hours and their cost over a period.")
final class CostCommand implements Runnable {
    @Mixin
    private CostOptions options;

    private final Cli cli;

    CostCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public void run() {
        List<CostRow> rows = options.read(cli).rows();
        if (cli.json) {
            cli.terminal.json(rows.stream().map(CostRow::fields).toList());
        } else if (rows.isEmpty()) {
            cli.terminal.note("No GPU was held in this period.");
        } else {
            cli.terminal.table(
                    CostRow.COLUMNS.stream()
                            .map(title -> title.toUpperCase(Locale.ROOT))
                            .toList(),
                    rows.stream().map(CostRow::cells));
        }
    }

    @Command(name = "price", description = "Show the prices of a GPU-hour, or set one.")
    void price(
            @Parameters(
                            arity = "0..1",
                            paramLabel = "TYPE",
                            description = "As nodes are labelled, or default for every other.")
                    @Nullable
                    String type,
            @Parameters(arity = "0..1", paramLabel = "PRICE", description = "In your own currency, or none.") @Nullable
                    String price) {
        if (type != null) {
            if (price == null || price.isBlank()) {
                throw new BadInputException("Give a GPU type and its price, as in `paddock cost price default 2.5`.");
            }
            cli.services()
                    .costs()
                    .setPrice(GpuPrices.Change.read(
                            Map.of("gpu_type", type, "price", price.equalsIgnoreCase("none") ? "" : price)));
        }
        Map<String, Double> prices = cli.services().costs().prices().byType();
        if (cli.json) {
            cli.terminal.json(prices);
        } else if (prices.isEmpty()) {
            cli.terminal.note("No GPU has a price.");
        } else {
            cli.terminal.table(
                    List.of("GPU TYPE", "PER HOUR"),
                    prices.entrySet().stream()
                            .map(entry -> List.of(entry.getKey(), GpuPrices.format(entry.getValue()))));
        }
    }
}
