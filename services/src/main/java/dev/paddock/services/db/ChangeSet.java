package dev.paddock.services.db;

import dev.paddock.model.subject.Subject;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.subject.Topic;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What some commits have changed.
 *
 * @param everything whether it is unknown which, because the reader was away for longer than changes are kept
 */
public record ChangeSet(Set<Entry> entries, boolean everything) {
    public static final ChangeSet NONE = new ChangeSet(Set.of(), false);

    /** @param subject null for the topic as a whole, and so for any subject */
    public record Entry(Topic topic, @Nullable Subject subject) {}

    public boolean touches(Topic... topics) {
        return everything || entries.stream().map(Entry::topic).anyMatch(List.of(topics)::contains);
    }

    public boolean touches(Subject subject, Topic... topics) {
        return everything
                || Stream.of(topics)
                        .anyMatch(topic -> entries.contains(new Entry(topic, subject))
                                || entries.contains(new Entry(topic, null)));
    }

    /** Those that are named under any of these topics. */
    public Set<SubmissionId> submissions(Topic... topics) {
        return entries.stream()
                .filter(entry -> List.of(topics).contains(entry.topic()))
                .map(Entry::subject)
                .filter(SubmissionId.class::isInstance)
                .map(SubmissionId.class::cast)
                .collect(Collectors.toSet());
    }

    public ChangeSet plus(ChangeSet other) {
        return new ChangeSet(
                Stream.concat(entries.stream(), other.entries.stream()).collect(Collectors.toSet()),
                everything || other.everything);
    }
}
