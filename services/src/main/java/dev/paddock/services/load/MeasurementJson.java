package dev.paddock.services.load;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.paddock.model.load.Conditions;
import dev.paddock.model.load.LatencySummary;
import dev.paddock.model.load.LoadFigures;
import dev.paddock.model.load.LoadPlan;
import dev.paddock.model.load.Profile;
import dev.paddock.model.load.ProfilePoint;
import dev.paddock.model.load.ServerReading;
import dev.paddock.model.load.StressRound;
import dev.paddock.model.load.compare.Change;
import dev.paddock.model.load.compare.Comparison;
import dev.paddock.model.load.compare.Estimate;
import dev.paddock.model.text.Units;
import dev.paddock.services.io.Json;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Rounds, profiles and comparisons, for scripts. Fields may be added here, but never renamed or removed. */
public final class MeasurementJson {
    private MeasurementJson() {}

    public static ObjectNode round(StressRound round) {
        LoadFigures load = LoadFigures.of(round);
        Optional<Conditions> conditions = Optional.ofNullable(round.conditions());
        ObjectNode json = Json.MAPPER
                .createObjectNode()
                .put("round", round.number())
                .put("requests", round.requests())
                .put("failed", round.failed())
                .put("concurrency", round.concurrency() == 0 ? null : Integer.valueOf(round.concurrency()))
                .put("complete", round.complete())
                .put("disagreement", round.disagreement().orElse(null));
        json.setAll(figures(round.summary()));
        json.set("healthy", figures(round.healthySummary()));
        json.put(
                        "arrivals",
                        conditions
                                .map(known -> Units.word(known.plan().arrivals()))
                                .orElse(null))
                .put("rate", conditions.map(known -> known.plan().rate()).orElse(null))
                .put("duration_s", load.seconds())
                .put("throughput", load.throughput())
                .put("goodput", load.goodput())
                .put("tokens_per_s", load.tokensPerSecond())
                .put("mean_prompt_tokens", load.promptTokens());
        json.set("first_token", figures(Optional.ofNullable(load.firstToken())));
        json.set("first_answer_token", figures(Optional.ofNullable(load.firstAnswerToken())));
        json.set("inter_token", figures(Optional.ofNullable(load.interToken())));
        json.set(
                "server",
                conditions
                        .filter(known -> !known.server().isEmpty())
                        .map(MeasurementJson::server)
                        .orElse(null));
        return json.putPOJO("failures", load.failures())
                .put("client_bottleneck", load.clientLimit())
                .putPOJO("warnings", load.warnings());
    }

    /** @param rate requests a second to work out the need for; null for none */
    public static ObjectNode profile(Profile profile, @Nullable Double rate) {
        return Json.MAPPER
                .createObjectNode()
                .putPOJO("latencies", latencies(profile))
                .put("budget_s", profile.plan().budgetS())
                .put("throughput_at_budget", profile.throughputAtBudget().orElse(null))
                .put(
                        "throughput_3p7s",
                        profile.throughputAt(LoadPlan.BUDGET_SECONDS).orElse(null))
                .putPOJO("gpu_counts", profile.hardware().gpuCounts())
                .put("replicas", profile.hardware().replicas())
                .putPOJO("failed_batch_sizes", profile.refused())
                .putPOJO(
                        "need", Optional.ofNullable(rate).flatMap(profile::need).orElse(null))
                .putPOJO("warnings", profile.warnings());
    }

    public static ObjectNode comparison(Comparison comparison) {
        ObjectNode json = Json.MAPPER
                .createObjectNode()
                .putPOJO("sides", comparison.names())
                .putPOJO("differences", comparison.differences());
        ArrayNode changes = json.putArray("changes");
        for (Change change : comparison.changes()) {
            Optional<Estimate> size = Optional.ofNullable(change.change());
            changes.addObject()
                    .put("side", change.side())
                    .put("measure", Units.word(change.measure()))
                    .put("baseline", change.before())
                    .put("value", change.after())
                    .put("change", size.map(Estimate::value).orElse(null))
                    .put("ci_low", size.map(Estimate::low).orElse(null))
                    .put("ci_high", size.map(Estimate::high).orElse(null))
                    .put("verdict", Units.word(change.verdict()));
        }
        return json.putPOJO("warnings", comparison.warnings());
    }

    public static List<Map<String, @Nullable Object>> latencies(Profile profile) {
        return profile.points().stream().map(ProfilePoint::toDocument).toList();
    }

    private static ObjectNode server(Conditions conditions) {
        return Json.MAPPER
                .createObjectNode()
                .put("peak_running", conditions.peak(ServerReading::running).orElse(null))
                .put("peak_waiting", conditions.peak(ServerReading::waiting).orElse(null))
                .put("peak_kv_cache", conditions.peak(ServerReading::cacheUsed).orElse(null))
                .put("prefix_hit_rate", conditions.prefixHitRate().orElse(null))
                .put("preemptions", conditions.rise(ServerReading::preemptions).orElse(null));
    }

    private static ObjectNode figures(Optional<LatencySummary> summary) {
        return Json.MAPPER
                .createObjectNode()
                .put("mean_s", summary.map(LatencySummary::mean).orElse(null))
                .putPOJO("percentiles", summary.map(LatencySummary::percentiles).orElse(null));
    }
}
