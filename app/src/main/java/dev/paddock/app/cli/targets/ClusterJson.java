package dev.paddock.app.cli.targets;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.paddock.model.targets.Inventory;
import dev.paddock.model.targets.setup.ClusterReport;
import dev.paddock.model.text.Units;
import dev.paddock.services.io.Json;
import java.util.Objects;

/** The JSON of {@code cluster}. Fields may be added here, but never renamed or removed. */
public final class ClusterJson {
    private ClusterJson() {}

    public static ObjectNode of(ClusterReport report) {
        ObjectNode json = Json.MAPPER
                .createObjectNode()
                .put("target", report.target())
                .put("time", report.seenAt().toString())
                .put("gpu_cap", report.cap())
                .put("gpus_claimed", report.claimed());
        ArrayNode pools = json.putArray("gpus");
        report.pools()
                .forEach(pool -> pools.addObject()
                        .put("type", pool.type())
                        .put("nodes", pool.nodes())
                        .put("total", pool.total())
                        .put("used", pool.used())
                        .put("free", pool.free()));
        ArrayNode holders = json.putArray("holders");
        report.holders()
                .forEach(holder -> holders.addObject()
                        .put("submission_id", holder.submission() == null ? null : holder.name())
                        .put("namespace", holder.pod().namespace())
                        .put("pod", holder.pod().pod())
                        .put("type", holder.pod().type())
                        .put("gpus", holder.pod().gpus())
                        .put("gpu_hours", holder.pod().gpuHours(report.seenAt())));
        ArrayNode services = json.putArray("services");
        report.services()
                .forEach(service -> services.addObject()
                        .put("submission_id", service.submission().id().toString())
                        .put("health", service.health())
                        .put(
                                "last_completion",
                                Objects.toString(service.submission().health().answeredAt(), null)));
        json.putArray("orphans")
                .addAll(report.orphans().stream().map(ClusterJson::of).toList());
        return json;
    }

    public static ObjectNode of(Inventory.Resource resource) {
        return Json.MAPPER
                .createObjectNode()
                .put("kind", Units.word(resource.kind()))
                .put("name", resource.name())
                .put("location", resource.location());
    }
}
