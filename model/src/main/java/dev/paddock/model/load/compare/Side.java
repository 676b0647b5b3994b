package dev.paddock.model.load.compare;

import dev.paddock.model.fields.Documents;
import dev.paddock.model.fields.Fields;
import dev.paddock.model.load.StressRound;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Descriptions;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.text.Escapes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One of the things that are compared: a submission with one of its rounds.
 *
 * @param round null if it has none
 */
public record Side(SubmissionState state, @Nullable StressRound round) {
    /** @param round null for the latest that is complete */
    public record Choice(SubmissionId id, @Nullable Integer round) {
        /** {@code ID} or {@code ID:ROUND}. */
        public static Choice parse(String text) {
            String[] parts = text.strip().split(":", 2);
            if (parts.length == 2 && !parts[1].matches("[1-9]\\d{0,8}")) {
                throw new BadInputException(
                        Fields.quote(text) + " names no round. Write an id, or an id and a round such as acme_v1:2.");
            }
            return new Choice(SubmissionId.parse(parts[0]), parts.length == 2 ? Integer.valueOf(parts[1]) : null);
        }
    }

    public String name() {
        return state.id() + (round == null ? "" : ":" + round.number());
    }

    /** Everything that was chosen for it, by name. */
    Map<String, String> configuration() {
        Submission submission = state.submission();
        var values = new LinkedHashMap<String, String>();
        Documents.flatten(submission.spec().toDocument()).forEach((key, value) -> values.put(key, Escapes.show(value)));
        // Of an imported page, the spec holds Paddock's defaults for what the page leaves out.
        for (String section : List.of("generation_params", "formatter")) {
            values.keySet().removeIf(key -> key.startsWith(section + "."));
            Descriptions.section(submission, section)
                    .forEach((key, value) -> values.put(section + "." + key, Escapes.show(value)));
        }
        values.put("target", submission.target());
        Optional.ofNullable(submission.facts()).ifPresent(facts -> {
            values.put("revision", Escapes.show(facts.revision()));
            values.put("runtime", Escapes.show(facts.runtime()));
        });
        state.profile()
                .filter(profile -> !profile.hardware().gpuCounts().isEmpty())
                .ifPresent(
                        profile -> values.put("gpu_counts", profile.hardware().describe()));
        Optional.ofNullable(round).ifPresent(known -> values.put("load", known.load()));
        return values;
    }
}
