package dev.paddock.app.cli.targets;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.paddock.app.cli.Cli;
import dev.paddock.app.cli.ExitCode;
import dev.paddock.model.targets.Inventory;
import dev.paddock.model.targets.setup.ClusterReport;
import dev.paddock.model.text.Escapes;
import dev.paddock.model.text.Units;
import dev.paddock.services.targets.setup.Clusters;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

@Command(
        name = "cluster",
        description = "Show a cluster's GPUs, who holds them, this workspace's services, and its orphans.")
final class ClusterCommand implements Callable<Integer> {
    @Option(
            names = "--target",
            paramLabel = "NAME",
            scope = ScopeType.INHERIT,
            description = "The cluster, if there are several.")
    private @Nullable String target;

    private final Cli cli;

    ClusterCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public Integer call() {
        ClusterReport report = cli.services().clusters().report(target);
        if (cli.json) {
            cli.terminal.json(ClusterJson.of(report));
        } else {
            print(report);
        }
        report.gaps().forEach(cli.terminal::note);
        return ExitCode.DONE;
    }

    @Command(
            name = "clean",
            description = "Delete this workspace's services, jobs and weights that no record refers to.")
    void clean(
            @Option(
                            names = {"-y", "--yes"},
                            description = "Do not ask first.")
                    boolean yes) {
        Clusters clusters = cli.services().clusters();
        ClusterReport report = clusters.report(target);
        report.gaps().forEach(cli.terminal::note);
        if (report.orphans().isEmpty()) {
            cli.terminal.note("There are no orphans on " + report.target() + ".");
        } else if (!yes) {
            cli.terminal.confirm(
                    "Clean up " + report.target(),
                    report.orphans().stream().map(Inventory.Resource::deletion).toList());
        }
        var removed = new ArrayList<ObjectNode>();
        clusters.clean(report.target(), report.orphans(), "", orphan -> {
            removed.add(ClusterJson.of(orphan));
            if (!cli.json) {
                cli.terminal.result("Removed " + orphan.location());
            }
        });
        if (cli.json) {
            cli.terminal.json(removed);
        }
    }

    private void print(ClusterReport report) {
        Instant now = report.seenAt();
        cli.terminal.result(report.target() + ": " + report.describeCap());
        section(
                List.of("GPU TYPE", "NODES", "TOTAL", "USED", "FREE"),
                "No GPUs are visible.",
                report.pools().stream()
                        .map(pool -> Stream.of(pool.type(), pool.nodes(), pool.total(), pool.used(), pool.free())
                                .map(Escapes::show)
                                .toList()));
        section(
                List.of("HOLDER", "DEVELOPER", "GPUS", "TYPE", "GPU-HOURS"),
                "No pod holds a GPU.",
                report.holders().stream()
                        .map(holder -> Stream.of(
                                        holder.name(),
                                        holder.developer(),
                                        holder.pod().gpus(),
                                        holder.pod().type(),
                                        Units.hours(holder.pod().gpuHours(now)))
                                .map(Escapes::show)
                                .toList()));
        section(
                List.of("SERVICE", "HEALTH", "CLUSTER SAYS", "LAST COMPLETION"),
                "This workspace serves nothing here. `paddock deployments` lists others' servers too.",
                report.services().stream()
                        .map(service -> List.of(
                                service.submission().id().toString(),
                                service.health(),
                                service.state(),
                                Units.ago(service.submission().health().answeredAt(), now))));
        section(
                List.of("ORPHAN", "STATE", "CREATED"),
                "There are no orphans.",
                report.orphans().stream()
                        .map(orphan -> List.of(orphan.location(), orphan.state(), Units.ago(orphan.since(), now))));
    }

    private void section(List<String> header, String ifEmpty, Stream<List<String>> rows) {
        List<List<String>> table = Stream.concat(Stream.of(header), rows).toList();
        cli.terminal.result("");
        cli.terminal.table(table.size() == 1 ? List.of(List.of(ifEmpty)) : table);
    }
}
