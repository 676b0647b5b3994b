package dev.paddock.model.sweep;

import dev.paddock.model.rating.Contestants;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.subject.Topic;
import dev.paddock.model.text.Sentences;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * @param base the submission that it varies, which is its baseline and which it never removes
 * @param fields their paths in a spec
 * @param kept the winner; null until one is chosen
 */
public record Sweep(
        long id,
        SubmissionId base,
        List<String> fields,
        List<SubmissionId> members,
        String createdBy,
        Instant createdAt,
        @Nullable SubmissionId kept) {
    public static final int MAX_VERSIONS = 64;
    public static final Topic TOPIC = new Topic("sweeps");

    /** The base, and then its versions. */
    public List<SubmissionId> contestants() {
        return Stream.concat(Stream.of(base), members.stream()).toList();
    }

    public Contestants inBattles() {
        return new Contestants("Sweep " + id, contestants());
    }

    /** Without their sections. */
    public List<String> fieldNames() {
        return fields.stream()
                .map(path -> path.substring(path.indexOf('.') + 1))
                .toList();
    }

    public String title() {
        return "Sweep " + id + ": " + Sentences.list(fieldNames()) + " of " + base;
    }
}
