package dev.paddock.services.targets.kubernetes;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.paddock.model.engine.Outcome;
import dev.paddock.model.engine.Progress;
import dev.paddock.model.problem.Problem;
import dev.paddock.services.io.Json;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** What the worker in installer/worker tells Paddock: progress in its log, and a failure in its termination message. */
final class WorkerReport {
    static final String PROGRESS = "@progress ";
    /** The exit code of a failure that another attempt would repeat. */
    static final int PERMANENT = 3;

    private WorkerReport() {}

    static Optional<Progress> latestProgress(List<String> lines) {
        return lines.reversed().stream()
                .filter(line -> line.startsWith(PROGRESS))
                .map(line -> parse(line.substring(PROGRESS.length())))
                .filter(json ->
                        json.path("done").isNumber() && json.path("total").isNumber())
                .findFirst()
                .map(json -> new Progress(
                        json.path("done").asLong(),
                        json.path("total").asLong(),
                        json.path("unit").asText().equals("bytes") ? Progress.Unit.BYTES : Progress.Unit.ITEMS,
                        Optional.ofNullable(json.path("step").textValue())
                                .filter(step -> !step.equals("upload"))
                                .orElse(null)));
    }

    static Optional<Outcome.Unfinished> failure(ContainerStateTerminated end) {
        JsonNode json = parse(requireNonNullElse(end.getMessage(), ""));
        if (!json.path("cause").isTextual() || !json.path("next_step").isTextual()) {
            return Optional.empty();
        }
        var problem =
                new Problem(json.path("cause").asText(), json.path("next_step").asText());
        return Optional.of(
                Objects.equals(end.getExitCode(), PERMANENT)
                        ? new Outcome.Failed(problem)
                        : new Outcome.Retry(problem));
    }

    private static JsonNode parse(String text) {
        try {
            return Json.MAPPER.readTree(text);
        } catch (JsonProcessingException e) {
            return MissingNode.getInstance();
        }
    }
}
