package dev.paddock.services.submission;

import dev.paddock.model.history.Event;
import dev.paddock.model.history.EventType;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.subject.Subject;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Tags;
import dev.paddock.model.text.Units;
import dev.paddock.services.db.Store;
import java.util.List;
import java.util.stream.Stream;

/** Notes and tags. They change nothing on a target, so a read-only one takes them too. */
public record Annotations(Store store, String actor) {
    private static final int MAX_NOTE_LENGTH = 4000;

    /** It joins the submission's history. */
    public void note(SubmissionId id, String text) {
        if (text.isBlank() || text.length() > MAX_NOTE_LENGTH) {
            throw new BadInputException(
                    "A note must have from 1 to " + Units.count(MAX_NOTE_LENGTH, "character") + ".");
        }
        store.update(tx -> new SubmissionTable(tx)
                .record(new SubmissionSearch(tx).submission(id).id(), actor, Event.of(EventType.NOTE), text.strip()));
    }

    /** Changes all of these submissions or, if any is refused, none. Their other tags stay. */
    public void tag(List<SubmissionId> ids, List<String> added, List<String> removed) {
        store.update(tx -> {
            tx.lockAll(ids.stream().map(Subject::key).toList());
            for (SubmissionId id : ids) {
                List<String> before = new SubmissionSearch(tx).state(id).tags();
                List<String> tags = Stream.concat(
                                before.stream().filter(tag -> !removed.contains(tag)),
                                added.stream().map(tx.secrets()::redact))
                        .distinct()
                        .sorted()
                        .toList();
                if (tags.size() > Tags.MAX) {
                    throw new BadInputException(id + " would have " + tags.size() + " tags, and the limit is "
                            + Tags.MAX + ". Remove some first.");
                }
                if (!tags.equals(before)) {
                    new TagTable(tx).set(id, tags);
                    new SubmissionTable(tx)
                            .record(
                                    id,
                                    actor,
                                    Event.other("tagged"),
                                    tags.isEmpty() ? "no tags" : String.join(", ", tags));
                }
            }
        });
    }
}
