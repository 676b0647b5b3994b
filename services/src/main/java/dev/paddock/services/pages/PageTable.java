package dev.paddock.services.pages;

import dev.paddock.model.history.EventType;
import dev.paddock.model.history.HistoryEntry;
import dev.paddock.model.logs.LogLine;
import dev.paddock.model.pages.ImportedPage;
import dev.paddock.model.pages.PageTimeline;
import dev.paddock.model.problem.ConflictException;
import dev.paddock.model.subject.Subject;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.targets.TargetId;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.engine.RunTable;
import dev.paddock.services.history.EventTable;
import dev.paddock.services.load.StressTable;
import dev.paddock.services.logs.LogTable;
import dev.paddock.services.rating.BattleTable;
import dev.paddock.services.rating.RatingTable;
import dev.paddock.services.submission.ImportedSubmissionTable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.statement.EmptyHandling;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jspecify.annotations.Nullable;

/**
 * Writes imported pages into the tables that every submission uses, and keeps their digests. A batch costs the same few
 * round trips however many pages it has.
 */
record PageTable(Transaction tx) {
    /** @param digest null for a submission that Paddock ran */
    record Existing(SubmissionId id, @Nullable String digest, long logLines) {}

    /** @param origin the name of its file */
    record Entry(ImportedPage content, String origin) {
        SubmissionId id() {
            return content.submission().id();
        }
    }

    /** Locks all of {@code ids}, which may be a few hundred. */
    Map<SubmissionId, Existing> existing(List<SubmissionId> ids) {
        tx.lockAll(ids.stream().map(Subject::key).toList());
        return tx.sql()
                .createQuery("""
                SELECT id, digest, (SELECT coalesce(max(last_sequence), 0) FROM log_chunks WHERE subject = id) AS log_lines
                FROM submissions LEFT JOIN pages ON submission_id = id WHERE id IN (<ids>)""")
                .bindList(EmptyHandling.NULL_KEYWORD, "ids", ids)
                .mapTo(Existing.class)
                .collect(Collectors.toMap(Existing::id, existing -> existing));
    }

    /** @param pages each with another id, and none with that of a submission that Paddock ran */
    void saveAll(List<Entry> pages, String actor) {
        if (pages.isEmpty()) {
            return;
        }
        List<SubmissionId> ids = pages.stream().map(Entry::id).toList();
        clear(ids, true);
        new ImportedSubmissionTable(tx)
                .saveAll(pages.stream()
                        .map(page ->
                                new ImportedSubmissionTable.Row(page.content().submission(), p50(page.content())))
                        .toList());
        PreparedBatch digests = tx.sql().prepareBatch("INSERT INTO pages (submission_id, digest) VALUES (?, ?)");
        pages.forEach(page -> digests.add(page.id(), page.content().digest()));
        digests.execute();
        new StressTable(tx)
                .replaceReported(pages.stream()
                        .collect(Collectors.toMap(
                                Entry::id, page -> page.content().timeline().rounds())));
        new RatingTable(tx)
                .replaceReported(
                        ids,
                        pages.stream()
                                .flatMap(
                                        page -> Stream.ofNullable(page.content().rating()))
                                .toList());
        saveRunsAndLogs(pages);
        new EventTable(tx)
                .addAll(pages.stream()
                        .flatMap(page -> Stream.concat(
                                        page.content().timeline().history().stream(),
                                        Stream.of(new HistoryEntry(
                                                tx.now(),
                                                actor,
                                                EventType.IMPORTED,
                                                "imported",
                                                tx.secrets().redact("from " + page.origin()))))
                                .map(entry -> new EventTable.Row(page.id(), TargetId.IMPORTED.name(), entry)))
                        .toList());
    }

    /** @throws ConflictException if a stored battle names it */
    void remove(SubmissionId id) {
        if (new BattleTable(tx).names(id)) {
            throw new ConflictException(
                    "Votes have been cast for or against " + id + " in this workspace, and they need its record.");
        }
        clear(List.of(id), false);
        new StressTable(tx).replaceReported(Map.of(id, List.of()));
        new RatingTable(tx).replaceReported(List.of(id), List.of());
        new ImportedSubmissionTable(tx).remove(id);
    }

    private void clear(List<SubmissionId> ids, boolean keepNotes) {
        new RunTable(tx).removeAll(ids);
        new EventTable(tx).removeAll(ids, keepNotes);
        new LogTable(tx).removeAll(ids);
        tx.sql()
                .createUpdate("DELETE FROM pages WHERE submission_id IN (<ids>)")
                .bindList("ids", ids)
                .execute();
    }

    /** A page numbers its own runs from 0. */
    private void saveRunsAndLogs(List<Entry> pages) {
        List<Long> runIds = new RunTable(tx)
                .insertEnded(pages.stream()
                        .flatMap(page -> page.content().timeline().runs().stream())
                        .toList());
        var logs = new HashMap<SubmissionId, List<LogLine>>();
        int before = 0;
        for (Entry page : pages) {
            PageTimeline timeline = page.content().timeline();
            List<Long> own = runIds.subList(before, before + timeline.runs().size());
            before += own.size();
            logs.put(
                    page.id(),
                    timeline.lines().stream()
                            .map(line -> new LogLine(
                                    line.sequence(),
                                    null,
                                    line.level(),
                                    line.run() == null || line.run() >= own.size()
                                            ? null
                                            : own.get(line.run().intValue()),
                                    line.stage(),
                                    line.source(),
                                    line.text(),
                                    line.about()))
                            .toList());
        }
        new LogTable(tx).insertAll(logs);
    }

    private static @Nullable Double p50(ImportedPage page) {
        return page.timeline().rounds().reversed().stream()
                .filter(round -> round.complete() && round.failed() == 0)
                .flatMap(round -> round.summary().stream())
                .map(figures -> figures.percentile(50))
                .findFirst()
                .orElse(null);
    }
}
