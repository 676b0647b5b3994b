package dev.paddock.services.submission;

import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.subject.Topic;
import dev.paddock.services.db.Columns;
import dev.paddock.services.db.Transaction;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The tags of submissions. */
public record TagTable(Transaction tx) {
    /** Each one's are sorted. */
    Map<SubmissionId, List<String>> of(List<SubmissionId> ids) {
        record Row(SubmissionId submission, String tag) {}
        return Columns.inBatches(ids)
                .flatMap(some -> tx
                        .sql()
                        .createQuery("SELECT submission, tag FROM tags WHERE submission IN (<ids>)")
                        .bindList("ids", some)
                        .mapTo(Row.class)
                        .list()
                        .stream())
                .sorted(Comparator.comparing(Row::tag))
                .collect(Collectors.groupingBy(Row::submission, Collectors.mapping(Row::tag, Collectors.toList())));
    }

    public void set(SubmissionId id, List<String> tags) {
        tx.sql().execute("DELETE FROM tags WHERE submission = ?", id);
        tags.forEach(tag -> tx.sql().execute("INSERT INTO tags (submission, tag) VALUES (?, ?)", id, tag));
        tx.changed(Topic.STATE, id);
    }
}
