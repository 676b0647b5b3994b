package dev.paddock.services.pages;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.engine.Run;
import dev.paddock.model.load.StressRound;
import dev.paddock.model.logs.LogLine;
import dev.paddock.model.pages.ImportedPage;
import dev.paddock.model.problem.ConflictException;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.ModelFacts;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.text.Units;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.io.Json;
import dev.paddock.services.submission.SubmissionTable;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jspecify.annotations.Nullable;

/** Writes an imported page into the tables that every submission uses, and keeps what only a page has. */
public final class PageTable {
    private static final int CHUNK_CHARS = 128_000;

    /** @param digest null for a submission that Paddock ran */
    public record Existing(@Nullable String digest, long logLines) {}

    private final Transaction tx;

    public PageTable(Transaction tx) {
        this.tx = tx;
    }

    public Optional<Existing> existing(SubmissionId id) {
        return tx.sql
                .select(
                        "SELECT digest FROM submissions LEFT JOIN pages ON submission_id = id WHERE id = ?",
                        id.toString())
                .map((row, _) -> new Existing(row.getString(1), tx.logs().length(id)))
                .findOne();
    }

    /** @param replacing whether an earlier import of it is there; a submission that Paddock ran must not be */
    public void save(ImportedPage page, boolean replacing, String actor, String origin) {
        Submission submission = page.submission();
        String id = submission.id().toString();
        if (replacing) {
            clear(id);
        }
        saveSubmission(submission, page.timeline().rounds());
        tx.sql.execute(
                "INSERT INTO pages VALUES (?, ?, ?)",
                id,
                page.digest(),
                Json.write(page.timeline().rounds()));
        tx.ratings().report(submission.id(), page.rating());
        long firstRun = tx.runs().nextId();
        saveRuns(id, firstRun, page.timeline().runs());
        saveLog(id, firstRun, page.timeline().lines());
        PreparedBatch history = tx.sql.prepareBatch("INSERT INTO history VALUES (?, ?, 0, ?, ?, ?)");
        page.timeline()
                .history()
                .forEach(entry -> history.add(id, history.size(), entry.actor(), entry.event(), entry.reason()));
        history.execute();
        tx.history().add(submission.id(), actor, Submission.IMPORTED, "from " + origin);
    }

    /** @throws ConflictException if a stored battle names it */
    public void remove(SubmissionId id) {
        if (tx.sql
                .select(
                        "SELECT EXISTS (SELECT 1 FROM battle_counts WHERE ? IN (left_model, right_model))",
                        id.toString())
                .mapTo(boolean.class)
                .one()) {
            throw new ConflictException(
                    "Votes have been cast for or against " + id + " in this workspace, and they need its record.");
        }
        clear(id.toString());
        tx.ratings().report(id, null);
        tx.sql.execute("DELETE FROM submissions WHERE id = ?", id.toString());
        tx.touchWorkspace();
    }

    private void clear(String id) {
        tx.sql.execute("DELETE FROM stages WHERE run_id IN (SELECT id FROM runs WHERE submission_id = ?)", id);
        Stream.of("runs", "history", "log_chunks", "pages")
                .forEach(table -> tx.sql.execute("DELETE FROM " + table + " WHERE submission_id = ?", id));
    }

    /** Empty for a submission that Paddock ran. */
    public Optional<List<StressRound>> rounds(SubmissionId id) {
        return tx.sql
                .select("SELECT rounds FROM pages WHERE submission_id = ?", id.toString())
                .map((row, _) -> List.of(Json.read(row.getString(1), StressRound[].class)))
                .findOne();
    }

    private void saveSubmission(Submission submission, List<StressRound> rounds) {
        SubmissionId id = submission.id();
        Optional<ModelFacts> facts = Optional.ofNullable(submission.facts());
        Double p50 = rounds.reversed().stream()
                .filter(round -> round.complete() && round.failed() == 0)
                .flatMap(round -> round.summary().stream())
                .map(figures -> figures.percentile(50))
                .findFirst()
                .orElse(null);
        // It has no resources, so it takes a name that no resource can have.
        tx.sql.execute(
                """
                INSERT INTO submissions (id, stem, version, resource_name, target, spec, developer, search_text, status, protected,
                    created_at, architecture, num_parameters, problem, p50_s, reported, replicas, last_change)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 1, 0)
                ON CONFLICT (id) DO UPDATE SET spec = excluded.spec, developer = excluded.developer, search_text = excluded.search_text,
                    status = excluded.status, protected = excluded.protected, created_at = excluded.created_at,
                    architecture = excluded.architecture, num_parameters = excluded.num_parameters, problem = excluded.problem,
                    p50_s = excluded.p50_s, reported = excluded.reported""",
                id.toString(),
                id.stem(),
                id.version(),
                "imported " + id,
                submission.target(),
                Json.write(submission.spec()),
                submission.spec().developerUid(),
                SubmissionTable.searchText(id, submission.spec()) + "\n" + Submission.IMPORTED,
                Units.word(submission.status()),
                submission.isProtected(),
                submission.createdAt().toEpochMilli(),
                facts.map(ModelFacts::architecture).orElse(null),
                facts.map(ModelFacts::parameters).orElse(null),
                tx.json(submission.problem()),
                p50,
                Json.write(requireNonNull(submission.reported())));
    }

    private void saveRuns(String id, long firstRun, List<Run> runs) {
        PreparedBatch rows = tx.sql.prepareBatch("""
                INSERT INTO runs (id, submission_id, kind, takes_compute, state, requested_by, reason, problem, created_at, finished_at, not_before, lease_until, fence)
                VALUES (?, ?, ?, FALSE, ?, ?, '', ?, 0, 0, 0, 0, 0)""");
        PreparedBatch stages = tx.sql.prepareBatch("INSERT INTO stages VALUES (?, ?, ?, ?, 0, NULL, NULL, NULL, ?)");
        for (Run run : runs) {
            rows.add(
                    firstRun + run.id(),
                    id,
                    Units.word(run.kind()),
                    Units.word(run.state()),
                    run.requestedBy(),
                    tx.json(run.problem()));
            run.stages()
                    .forEach(stage -> stages.add(
                            firstRun + run.id(),
                            stage.position(),
                            stage.name(),
                            Units.word(stage.state()),
                            stage.reportedSeconds()));
        }
        rows.execute();
        stages.execute();
    }

    private void saveLog(String id, long firstRun, List<LogLine> lines) {
        PreparedBatch chunks = tx.sql.prepareBatch("INSERT INTO log_chunks VALUES (?, ?, NULL, ?, ?, ?, ?, ?, ?)");
        for (int from = 0, to = 0; from < lines.size(); from = to) {
            LogLine first = lines.get(from);
            for (int chars = 0; to < lines.size() && chars < CHUNK_CHARS && alike(first, lines.get(to)); to++) {
                chars += lines.get(to).text().length();
            }
            chunks.add(
                    id,
                    to,
                    Units.word(first.level()),
                    first.run() == null ? null : firstRun + first.run(),
                    first.stage(),
                    first.source(),
                    Json.write(
                            lines.subList(from, to).stream().map(LogLine::text).toList()),
                    first.about());
        }
        chunks.execute();
    }

    private static boolean alike(LogLine a, LogLine b) {
        return a.level() == b.level()
                && a.source().equals(b.source())
                && Objects.equals(a.run(), b.run())
                && Objects.equals(a.stage(), b.stage())
                && Objects.equals(a.about(), b.about());
    }
}
