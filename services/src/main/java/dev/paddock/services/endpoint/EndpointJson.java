package dev.paddock.services.endpoint;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.paddock.model.endpoint.Endpoint;
import dev.paddock.model.endpoint.EndpointSummary;
import dev.paddock.model.endpoint.Gateway;
import dev.paddock.model.endpoint.Member;
import dev.paddock.model.endpoint.rollout.Evidence;
import dev.paddock.model.endpoint.rollout.Rollout;
import dev.paddock.model.load.compare.Estimate;
import dev.paddock.model.text.Units;
import dev.paddock.services.io.Json;
import java.util.Objects;
import java.util.Optional;

/** The JSON that scripts depend on. Fields may be added here, but never renamed or removed. */
public final class EndpointJson {
    private EndpointJson() {}

    public static ObjectNode of(EndpointSummary summary) {
        Endpoint endpoint = summary.endpoint();
        Optional<Gateway> gateway = Optional.ofNullable(endpoint.gateway());
        ObjectNode json =
                Json.MAPPER.createObjectNode().put("name", endpoint.name().value());
        ArrayNode members = json.putArray("members");
        for (Member member : endpoint.traffic()) {
            summary.members().stream()
                    .filter(one -> one.place().submission().equals(member.submission()))
                    .forEach(one -> members.addObject()
                            .put("submission_id", member.submission().toString())
                            .put("weight", member.weight())
                            .put("share", one.share())
                            .put("answering", one.answering())
                            .put("requests_per_s", one.perSecond())
                            .put("error_ratio", one.traffic().errorRatio())
                            .put("p50_s", one.traffic().latencyAt(0.5))
                            .put("p95_s", one.traffic().latencyAt(0.95)));
        }
        json.set("rollout", endpoint.rollout() == null ? null : rollout(endpoint.rollout()));
        ArrayNode warm = json.putArray("warm");
        endpoint.places().stream()
                .filter(place -> !place.role().takesTraffic())
                .forEach(place -> warm.addObject()
                        .put("submission_id", place.submission().toString())
                        .put("until", String.valueOf(place.warmUntil())));
        return json.put("sticky", endpoint.sticky())
                .put("gateway", gateway.map(Gateway::target).orElse(null))
                .put("public", gateway.map(Gateway::isPublic).orElse(false))
                .put("path", gateway.map(Gateway::address).orElse(null))
                .put("remark", summary.remark().orElse(null));
    }

    private static ObjectNode rollout(Rollout rollout) {
        ObjectNode json = Json.MAPPER
                .createObjectNode()
                .put("submission_id", rollout.submission().toString())
                .put("state", Units.word(rollout.state()))
                .put("percent", rollout.percent())
                .putPOJO("steps", rollout.plan().steps())
                .put("actor", rollout.startedBy())
                .put("started_at", rollout.startedAt().toString())
                .put("ended_at", Objects.toString(rollout.endedAt(), null));
        ArrayNode checks = json.putObject("evidence")
                .put("summary", rollout.evidence().summary())
                .putArray("checks");
        for (Evidence.Check check : rollout.evidence().checks()) {
            Optional<Estimate> change = Optional.ofNullable(check.change());
            checks.addObject()
                    .put("criterion", Units.word(check.criterion()))
                    .put("verdict", Units.word(check.verdict()))
                    .put("change", change.map(Estimate::value).orElse(null))
                    .put("low", change.map(Estimate::low).orElse(null))
                    .put("high", change.map(Estimate::high).orElse(null))
                    .put("margin", check.margin())
                    .put("detail", check.detail());
        }
        return json;
    }
}
