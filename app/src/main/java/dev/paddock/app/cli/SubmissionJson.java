package dev.paddock.app.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.paddock.model.latency.LatencySummary;
import dev.paddock.model.latency.StressRound;
import dev.paddock.model.run.SubmissionState;
import dev.paddock.model.spec.Spec;
import dev.paddock.model.submission.HistoryEntry;
import dev.paddock.model.submission.ModelFacts;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.text.Units;
import dev.paddock.services.files.Json;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/** The JSON that scripts depend on. Fields may be added here, but never renamed or removed. */
final class SubmissionJson {
    /** The platform's fields for what Paddock does not measure. */
    private static final List<String> UNMEASURED = List.of(
            "num_battles",
            "num_wins",
            "win_ratio",
            "celo_rating",
            "family_friendly_score",
            "family_friendly_standard_error",
            "latencies",
            "gpu_counts",
            "throughput_3p7s");

    private SubmissionJson() {}

    static ObjectNode of(SubmissionState state) {
        Submission submission = state.submission();
        Spec spec = submission.spec();
        Optional<ModelFacts> facts = Optional.ofNullable(submission.facts());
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
                .put("ineligible_reason", submission.ineligibleReason(0))
                .put("best_of", spec.generationParams().bestOf())
                .put("max_input_tokens", spec.generationParams().maxInputTokens())
                .put("max_output_tokens", spec.generationParams().maxOutputTokens())
                .put("reward_model", spec.rewardModel())
                .put("platform", spec.platform())
                .put("quantization", spec.quantization())
                .putPOJO("generation_params", spec.generationParams().toDocument())
                .putPOJO("formatter", spec.formatter().toDocument());
        UNMEASURED.forEach(json::putNull);
        json.put("target", submission.target())
                .put("runtime", submission.runtime())
                .put("revision", facts.map(ModelFacts::revision).orElse(null))
                .put("endpoint", submission.endpoint())
                .put("replicas", submission.replicas())
                .put(
                        "answering",
                        submission.status() == Status.DEPLOYED ? Boolean.valueOf(!submission.notAnswering()) : null)
                .putNull("problem");
        state.problem()
                .ifPresent(problem -> json.putObject("problem")
                        .put("cause", problem.cause())
                        .put("next_step", problem.nextStep())
                        .putPOJO("last_output", problem.lastOutput()));
        return json;
    }

    static ObjectNode detailed(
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
                .addAll(rounds.stream().map(SubmissionJson::round).toList());
        ArrayNode entries = json.putArray("history");
        history.forEach(entry -> entries.addObject()
                .put("time", entry.at().toString())
                .put("event", entry.event())
                .put("actor", entry.actor())
                .put("reason", entry.reason()));
        return json;
    }

    static ObjectNode round(StressRound round) {
        ObjectNode json = Json.MAPPER
                .createObjectNode()
                .put("round", round.number())
                .put("requests", round.samples().size())
                .put("failed", round.failed())
                .put("concurrency", round.concurrency())
                .put("complete", round.complete());
        json.setAll(figures(round.summary()));
        return json.set("healthy", figures(round.healthySummary()));
    }

    private static ObjectNode figures(Optional<LatencySummary> summary) {
        return Json.MAPPER
                .createObjectNode()
                .put("mean_s", summary.map(LatencySummary::mean).orElse(null))
                .putPOJO("percentiles", summary.map(LatencySummary::percentiles).orElse(null));
    }
}
