package dev.paddock.services.submission.export;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.paddock.model.deployment.Deployment;
import dev.paddock.model.evaluation.SafetyReport;
import dev.paddock.model.evaluation.SafetyScore;
import dev.paddock.model.history.HistoryEntry;
import dev.paddock.model.load.Profile;
import dev.paddock.model.load.StressRound;
import dev.paddock.model.logs.LogLine;
import dev.paddock.model.prompt.Reply;
import dev.paddock.model.rating.Rating;
import dev.paddock.model.sizing.CacheSize;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.ModelFacts;
import dev.paddock.model.submission.Reported;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.text.Units;
import dev.paddock.services.io.Json;
import dev.paddock.services.load.MeasurementJson;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The JSON that scripts depend on. Fields may be added here, but never renamed or removed. */
public final class SubmissionJson {

    /** Paddock's own, which a page's field of the same name does not replace. */
    private static final Set<String> OWN = Set.of(
            "submission_id",
            "model_num_parameters",
            "target",
            "endpoint",
            "replicas",
            "serving",
            "endpoints",
            "tags",
            "deployment",
            "shares_with",
            "kv_cache",
            "answering",
            "problem",
            "stages",
            "stress_rounds",
            "history",
            "safety",
            "profile",
            "import_notes");

    /** What holds of an imported submission whether or not its page has the field. */
    private static final Set<String> INFERRED = Set.of("platform", "quantization");

    private SubmissionJson() {}

    public static ObjectNode of(SubmissionState state) {
        Submission submission = state.submission();
        Spec spec = submission.spec();
        Optional<ModelFacts> facts = Optional.ofNullable(submission.facts());
        Optional<Rating> rating = Optional.ofNullable(state.rating());
        Optional<SafetyScore> safety = Optional.ofNullable(state.safety());
        ObjectNode json = Json.MAPPER
                .createObjectNode()
                .put("submission_id", state.id().toString())
                .put("status", submission.statusWord())
                .put("developer_uid", spec.developerUid())
                .put("model_name", submission.modelName())
                .put("display_name", submission.modelName())
                .put("model_group", submission.modelGroup())
                .put("model_repo", spec.modelRepo())
                .put("language_model", spec.modelRepo())
                .put("model_architecture", facts.map(ModelFacts::architecture).orElse(null))
                .put("model_num_parameters", facts.map(ModelFacts::parameters).orElse(null))
                .put("model_size", submission.modelSize())
                .put(
                        "timestamp",
                        submission
                                .createdAt()
                                .truncatedTo(ChronoUnit.SECONDS)
                                .toString()
                                .replace("Z", "+00:00"))
                .put("us_pacific_date", submission.usPacificDate().toString())
                .put("submission_type", "basic")
                .put("ranking_group", "single")
                .put(
                        "ineligible_reason",
                        state.ineligibleReason(rating.map(Rating::battles).orElse(0L)))
                .put("best_of", spec.generationParams().bestOf())
                .put("max_input_tokens", spec.generationParams().maxInputTokens())
                .put("max_output_tokens", spec.generationParams().maxOutputTokens())
                .put("reward_model", spec.rewardModel())
                .put("platform", spec.platform())
                .put("quantization", spec.quantization())
                .putPOJO("generation_params", spec.generationParams().toDocument())
                .putPOJO("formatter", spec.formatter().toDocument())
                .put("num_battles", rating.map(Rating::battles).orElse(null))
                .putPOJO("num_wins", rating.map(Rating::score).map(Units::plain).orElse(null))
                .put("win_ratio", rating.map(Rating::winRatio).orElse(null))
                .put("celo_rating", rating.map(Rating::elo).orElse(null))
                .put("family_friendly_score", safety.map(SafetyScore::share).orElse(null))
                .put(
                        "family_friendly_standard_error",
                        safety.map(SafetyScore::standardError).orElse(null));
        Optional<Profile> profile = Optional.ofNullable(state.measured());

        json.putPOJO("latencies", profile.map(MeasurementJson::latencies).orElse(null));
        json.putPOJO(
                "gpu_counts", profile.map(known -> known.hardware().gpuCounts()).orElse(null));
        json.put("throughput_3p7s", state.throughput().orElse(null));
        json.put("target", submission.target())
                .put("runtime", submission.runtime())
                .put("revision", facts.map(ModelFacts::revision).orElse(null))
                .put("endpoint", submission.endpoint())
                .put("replicas", submission.replicas())
                .putPOJO("serving", spec.serving().toDocument())
                .put(
                        "deployment",
                        submission.imported()
                                ? null
                                : submission.deploymentName().value())
                .putPOJO(
                        "shares_with",
                        submission.sharesWith().stream()
                                .map(SubmissionId::toString)
                                .toList())
                .putPOJO(
                        "endpoints",
                        state.endpoints().stream()
                                .map(place -> place.endpoint().value())
                                .toList())
                .putPOJO("tags", state.tags())
                .putNull("kv_cache")
                .put("answering", submission.deployed() ? Boolean.valueOf(!submission.notAnswering()) : null)
                .putNull("problem");
        state.problem()
                .ifPresent(problem -> json.putObject("problem")
                        .put("cause", problem.cause())
                        .put("next_step", problem.nextStep())
                        .putPOJO("last_output", problem.lastOutput()));
        Optional.ofNullable(submission.deployment())
                .map(Deployment::cache)
                .filter(cache -> !cache.equals(CacheSize.UNKNOWN))
                .ifPresent(cache -> json.putObject("kv_cache")
                        .put("tokens", cache.tokens())
                        .put("estimate_low", cache.estimateLow())
                        .put("estimate_high", cache.estimateHigh()));
        json.putNull("import_notes");
        return submission.reported() == null ? json : asReported(json, submission.reported());
    }

    /** A field that the page lacks is null, whatever default a resubmission would give it. */
    private static ObjectNode asReported(ObjectNode json, Reported page) {
        Stream.concat(json.propertyStream().map(Map.Entry::getKey), page.fields().keySet().stream())
                .filter(key -> !OWN.contains(key) && (page.fields().containsKey(key) || !INFERRED.contains(key)))
                .toList()
                .forEach(key -> json.putPOJO(key, page.value(key)));
        return json.putNull("replicas").putNull("answering").putPOJO("import_notes", page.notes());
    }

    public static ObjectNode detailed(
            SubmissionState state, List<StressRound> rounds, List<HistoryEntry> history, Instant now) {
        ObjectNode json = of(state);
        ArrayNode stages = json.putArray("stages");
        state.stages()
                .forEach(stage -> stages.addObject()
                        .put("name", stage.name())
                        .put("status", Units.word(stage.state()))
                        .put(
                                "duration_s",
                                stage.duration(now)
                                        .map(duration -> duration.toMillis() / 1000.0)
                                        .orElse(null)));
        json.putArray("stress_rounds")
                .addAll(rounds.stream().map(MeasurementJson::round).toList());
        json.set(
                "profile",
                state.profile()
                        .map(profile -> MeasurementJson.profile(profile, null))
                        .orElse(null));
        return json.set("history", history(history));
    }

    public static ArrayNode history(List<HistoryEntry> history) {
        ArrayNode entries = Json.MAPPER.createArrayNode();
        history.forEach(entry -> entries.addObject()
                .put("time", entry.at() == null ? null : entry.at().toString())
                .put("event", entry.event())
                .put("actor", entry.actor())
                .put("reason", entry.reason()));
        return entries;
    }

    public static ObjectNode logLine(LogLine line) {
        return Json.MAPPER
                .createObjectNode()
                .put("sequence", line.sequence())
                .put("time", line.time() == null ? null : line.time().toString())
                .put("level", Units.word(line.level()))
                .put("run", line.run())
                .put("stage", line.stage())
                .put("source", line.source())
                .put("text", line.text())
                .put("other_submission", line.about());
    }

    public static ObjectNode reply(SubmissionId id, Reply reply) {
        ObjectNode json = Json.MAPPER
                .createObjectNode()
                .put("submission_id", id.toString())
                .put("reply", reply.text())
                .put("chosen_by", reply.chosenBy())
                .put("prompt", reply.prompt().text())
                .put("prompt_tokens", reply.prompt().tokens())
                .put("truncated", reply.prompt().truncated());
        ArrayNode candidates = json.putArray("candidates");
        reply.candidates()
                .forEach(candidate ->
                        candidates.addObject().put("text", candidate.text()).put("score", candidate.score()));
        return json;
    }

    public static ObjectNode safety(SafetyReport report) {
        return Json.MAPPER
                .createObjectNode()
                .put("status", report.scored() ? "scored" : report.underWay() ? "scoring" : "not scored")
                .put("reason", report.reason() == null ? null : report.reason().toString())
                .put("judge", report.judge())
                .put("planned", report.planned())
                .put("friendly", report.friendly())
                .put("flagged", report.flagged())
                .put("unclear", report.unclear());
    }
}
