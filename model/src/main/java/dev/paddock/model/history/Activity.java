package dev.paddock.model.history;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.subject.SubmissionId;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One thing that a person, a token or Paddock itself did. */
public record Activity(
        Instant at,
        String actor,
        EventType type,
        String event,
        @Nullable SubmissionId submission,
        @Nullable String endpoint,
        @Nullable String target,
        String reason) {
    public static final List<String> AUTOMATIC_ACTORS = List.of(HistoryEntry.ENGINE, HistoryEntry.POLICY);

    public enum Who {
        ANYONE,
        PEOPLE,
        AUTOMATIC
    }

    /**
     * @param text words that must each occur somewhere in it
     * @param days how far back; null for all time
     * @param target null for every target
     */
    public record Filter(
            String text,
            Who who,
            @Nullable Integer days,
            @Nullable String target) {
        public Filter(String text, Who who, @Nullable Integer days) {
            this(text, who, days, null);
        }
    }

    /** The JSON fields and CSV columns. Scripts depend on them: add at the end, and never rename. */
    public static final List<String> FIELDS =
            List.of("time", "actor", "event", "submission_id", "target", "reason", "endpoint");

    public Map<String, @Nullable String> fields() {
        var values = Arrays.<@Nullable String>asList(
                        at.toString(),
                        actor,
                        event,
                        submission == null ? null : submission.toString(),
                        target,
                        reason,
                        endpoint)
                .iterator();
        var fields = new LinkedHashMap<String, @Nullable String>();
        FIELDS.forEach(name -> fields.put(name, values.next()));
        return fields;
    }

    /** What it was done to. */
    public String subject() {
        return submission != null
                ? submission.toString()
                : endpoint != null ? endpoint : requireNonNullElse(target, "the workspace");
    }
}
