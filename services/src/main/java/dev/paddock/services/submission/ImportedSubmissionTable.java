package dev.paddock.services.submission;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.subject.Topic;
import dev.paddock.model.submission.ModelFacts;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.targets.TargetKind;
import dev.paddock.services.db.StoredProblem;
import dev.paddock.services.db.Transaction;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jspecify.annotations.Nullable;

/** Writes the rows of submissions that came from pages, many at a time. The caller has locked them. */
public record ImportedSubmissionTable(Transaction tx) {
    /** @param p50Seconds null if the page prints no complete round */
    public record Row(Submission submission, @Nullable Double p50Seconds) {}

    /** Each takes the place of an earlier import of it. */
    public void saveAll(List<Row> rows) {
        PreparedBatch batch = tx.sql().prepareBatch("""
                INSERT INTO submissions (id, stem, version, resource_name, target, target_kind, spec, developer, search_text, status,
                    protected, created_at, architecture, num_parameters, problem, p50_s, reported)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
                ON CONFLICT (id) DO UPDATE SET spec = excluded.spec, developer = excluded.developer,
                    search_text = excluded.search_text, status = excluded.status, protected = excluded.protected,
                    created_at = excluded.created_at, architecture = excluded.architecture, num_parameters = excluded.num_parameters,
                    problem = excluded.problem, p50_s = excluded.p50_s, reported = excluded.reported""");
        for (Row row : rows) {
            Submission submission = row.submission();
            SubmissionId id = submission.id();
            Optional<ModelFacts> facts = Optional.ofNullable(submission.facts());
            // It has no resources, so it takes a name that no resource can have.
            batch.add(
                    id,
                    id.stem(),
                    id.version(),
                    "imported " + id,
                    submission.target(),
                    TargetKind.IMPORTED,
                    StoredSpec.COLUMN.write(submission.spec()),
                    submission.spec().developerUid(),
                    SubmissionTable.searchText(id, submission.spec()) + "\n" + submission.target(),
                    submission.status(),
                    submission.isProtected(),
                    submission.createdAt(),
                    facts.map(ModelFacts::architecture).orElse(null),
                    facts.map(ModelFacts::parameters).orElse(null),
                    StoredProblem.COLUMN.write(submission.failure(), tx.secrets()),
                    row.p50Seconds(),
                    StoredReported.COLUMN.write(requireNonNull(submission.reported())));
            tx.changed(Topic.STATE, id);
        }
        batch.execute();
    }

    public void remove(SubmissionId id) {
        tx.sql().execute("DELETE FROM submissions WHERE id = ?", id);
        tx.changed(Topic.STATE, id);
    }
}
