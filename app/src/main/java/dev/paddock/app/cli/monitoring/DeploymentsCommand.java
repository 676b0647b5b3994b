package dev.paddock.app.cli.monitoring;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.paddock.app.cli.Cli;
import dev.paddock.model.monitoring.Metric;
import dev.paddock.model.monitoring.MetricPoint;
import dev.paddock.model.monitoring.cost.GpuPrices;
import dev.paddock.model.monitoring.serving.DeploymentSummary;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.text.Units;
import dev.paddock.services.io.Json;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "deployments",
        description = "Everything that serves, owned or watched, with its health and its last five minutes.")
final class DeploymentsCommand implements Runnable {
    @Option(names = "--target", paramLabel = "NAME", description = "By default, every target.")
    private @Nullable String target;

    private final Cli cli;

    DeploymentsCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public void run() {
        String only = target == null ? null : cli.services().targets().recordedName(target);
        List<DeploymentSummary> all = MonitoringCli.refreshed(cli, only).list().stream()
                .filter(one -> only == null || one.key().target().equals(only))
                .toList();
        if (cli.json) {
            cli.terminal.json(all.stream().map(DeploymentsCommand::json).toList());
        } else if (all.isEmpty()) {
            cli.terminal.note("Nothing serves. Submit a model, or watch a server with `paddock watch add`.");
        } else {
            print(cli, all);
        }
    }

    static void print(Cli cli, List<DeploymentSummary> all) {
        cli.terminal.table(
                List.of("NAME", "TARGET", "KIND", "HEALTH", "READY", "GPUS", "REQ/S", "P95", "ERRORS", "COST/H"),
                all.stream()
                        .map(one -> List.of(
                                one.key().name(),
                                one.key().target(),
                                one.key().owned() ? "owned" : "watched",
                                Units.word(one.health()),
                                one.readiness(),
                                Objects.toString(one.gpus(), Units.MISSING),
                                Units.rate(one.current().perSecond(Metric.REQUESTS)),
                                one.p95(),
                                one.errorShare(),
                                GpuPrices.format(one.hourlyCost()))));
        all.forEach(one ->
                one.remark().ifPresent(remark -> cli.terminal.note(one.key().name() + ": " + remark)));
    }

    static ObjectNode json(DeploymentSummary one) {
        MetricPoint current = one.current();
        ObjectNode json = Json.MAPPER
                .createObjectNode()
                .put("name", one.key().name())
                .put("target", one.key().target())
                .put("owned", one.key().owned());
        json.putPOJO(
                "submissions",
                one.submissions().stream().map(SubmissionId::toString).toList());
        return json.put("health", Units.word(one.health()))
                .put("replicas", one.replicas())
                .put("ready", one.ready())
                .put("gpus", one.gpus())
                .put("requests_per_s", current.perSecond(Metric.REQUESTS))
                .put("error_ratio", current.errorRatio())
                .put("p50_s", current.latencyAt(0.5))
                .put("p95_s", current.latencyAt(0.95))
                .put("origin", Units.word(one.key().origin()))
                .put("url", one.watch() == null ? null : one.watch().url())
                .put("cost_per_hour", one.hourlyCost())
                .put(
                        "seen_at",
                        one.status() == null ? null : one.status().seenAt().toString())
                .put("remark", one.remark().orElse(null));
    }
}
