package dev.paddock.services.submission;

import static java.util.stream.Collectors.joining;

import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.problem.ConflictException;
import dev.paddock.model.problem.NotFoundException;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.ModelFacts;
import dev.paddock.model.submission.Reported;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.text.Units;
import dev.paddock.services.db.Columns;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.io.Json;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One row per submission. */
public final class SubmissionTable {
    /** It is in an index, whose entries PostgreSQL limits. */
    private static final int MAX_SEARCH_TEXT = 600;

    private final Transaction tx;

    public SubmissionTable(Transaction tx) {
        this.tx = tx;
    }

    public SubmissionId nextId(Spec spec) {
        String stem = SubmissionId.stemOf(spec);
        int next = tx.sql
                .select("SELECT coalesce(max(version), 0) + 1 FROM submissions WHERE stem = ?", stem)
                .mapTo(int.class)
                .one();
        // The stems a-b and a--b give the same resource names, and one must never adopt or remove the other's server.
        return Stream.iterate(next, version -> version + 1)
                .map(version -> new SubmissionId(stem, version))
                .filter(id -> tx.sql
                        .select("SELECT id FROM submissions WHERE resource_name = ?", id.resourceName())
                        .mapTo(String.class)
                        .findOne()
                        .isEmpty())
                .findFirst()
                .orElseThrow();
    }

    public SubmissionId create(Spec spec, String target, String actor, String reason) {
        SubmissionId id = nextId(spec);

        tx.sql.execute(
                """
                INSERT INTO submissions (id, stem, version, resource_name, target, spec, developer, search_text,
                                         status, protected, replicas, created_at, last_change)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, 'pending', FALSE, 1, ?, 0)""",
                id.toString(),
                id.stem(),
                id.version(),
                id.resourceName(),
                target,
                Json.write(spec),
                spec.developerUid(),
                searchText(id, spec),
                tx.millis());
        tx.history().add(id, actor, Units.word(Status.PENDING), reason);
        return id;
    }

    /** @throws BadInputException if there is no such submission */
    public Submission get(SubmissionId id) {
        return tx.sql
                .select("SELECT * FROM submissions WHERE id = ?", id.toString())
                .map((row, _) -> read(row))
                .findOne()
                .orElseThrow(() -> unknown(id));
    }

    /**
     * What an earlier request with this idempotency key created.
     *
     * @throws ConflictException if that was another request
     */
    public Optional<SubmissionId> createdWith(String actor, String key, String digest) {
        return tx.sql
                .select("SELECT submission_id, digest FROM idempotency_keys WHERE actor = ? AND name = ?", actor, key)
                .map((row, _) -> {
                    if (!row.getString(2).equals(digest)) {
                        throw new ConflictException("That idempotency key made " + row.getString(1)
                                + " from another spec or target. Use a new key.");
                    }
                    return SubmissionId.parse(row.getString(1));
                })
                .findOne();
    }

    public void rememberKey(String actor, String key, String digest, SubmissionId id) {
        tx.sql.execute("INSERT INTO idempotency_keys VALUES (?, ?, ?, ?)", actor, key, digest, id.toString());
    }

    /** Changes the status, replaces the problem, and records who and why in the history. */
    public void setStatus(SubmissionId id, Status status, @Nullable Problem problem, String actor, String reason) {
        set(id, "status", Units.word(status));
        setProblem(id, problem);
        tx.history().add(id, actor, Units.word(status), reason);
    }

    public void setProtected(SubmissionId id, boolean isProtected, String actor, String reason) {
        set(id, "protected", isProtected);
        tx.history().add(id, actor, isProtected ? "protected" : "unprotected", reason);
    }

    public void setProblem(SubmissionId id, @Nullable Problem problem) {
        set(id, "problem", tx.json(problem));
    }

    public void setFacts(SubmissionId id, ModelFacts facts) {
        set(id, "architecture", facts.architecture());
        set(id, "num_parameters", facts.parameters());
        set(id, "revision", facts.revision());
        set(id, "runtime", facts.runtime());
    }

    public void setManifest(SubmissionId id, String manifest) {
        set(id, "manifest", tx.secrets.redact(manifest));
    }

    public void setEndpoint(SubmissionId id, @Nullable String endpoint) {
        set(id, "endpoint", endpoint);
    }

    public void setReplicas(SubmissionId id, int replicas) {
        set(id, "replicas", replicas);
    }

    /** This happens every half minute, so the feed is not told. */
    public void setAnswered(SubmissionId id) {
        tx.sql.execute("UPDATE submissions SET answered_at = ? WHERE id = ?", tx.millis(), id.toString());
    }

    /** Has {@code previous} deactivated when {@code id} is first deployed. */
    public void setReplaces(SubmissionId id, SubmissionId previous) {
        set(id, "replaces", previous.toString());
    }

    /** The version that it replaces, once: a later reactivation must not end that version again. */
    public Optional<SubmissionId> takeReplaced(SubmissionId id) {
        Optional<String> previous = tx.sql
                .select("SELECT replaces FROM submissions WHERE id = ?", id.toString())
                .mapTo(String.class)
                .findOne();
        set(id, "replaces", null);
        return previous.map(SubmissionId::parse);
    }

    public void setExpectedRevision(SubmissionId id, String revision) {
        set(id, "expected_revision", revision);
    }

    /** For a resubmission, the commit that its user was told of. */
    public Optional<String> expectedRevision(SubmissionId id) {
        return tx.sql
                .select("SELECT expected_revision FROM submissions WHERE id = ?", id.toString())
                .mapTo(String.class)
                .findOne();
    }

    /** @param column a literal from this package, never a user's text */
    public void set(SubmissionId id, String column, @Nullable Object value) {
        tx.sql
                .createUpdate("UPDATE submissions SET " + column + " = ? WHERE id = ?")
                .bind(0, value)
                .bind(1, id.toString())
                .execute();
        tx.touch(id);
    }

    public static String searchText(SubmissionId id, Spec spec) {
        String text = Stream.of(id.toString(), spec.modelName(), spec.developerUid(), spec.modelRepo())
                .filter(Objects::nonNull)
                .collect(joining("\n"))
                .toLowerCase(Locale.ROOT);
        return text.substring(0, Math.min(text.length(), MAX_SEARCH_TEXT));
    }

    public static NotFoundException unknown(SubmissionId id) {
        return new NotFoundException("There is no submission " + id + " in this workspace. See `paddock list`.");
    }

    public static Submission read(ResultSet row) throws SQLException {
        String architecture = row.getString("architecture");
        return new Submission(
                new SubmissionId(row.getString("stem"), row.getInt("version")),
                row.getString("target"),
                Json.read(row.getString("spec"), Spec.class),
                Columns.word(row, "status", Status.class),
                row.getBoolean("protected"),
                Columns.time(row, "created_at"),
                architecture == null
                        ? null
                        : new ModelFacts(
                                architecture,
                                row.getLong("num_parameters"),
                                row.getString("revision"),
                                row.getString("runtime")),
                row.getString("manifest"),
                row.getString("endpoint"),
                Columns.optionalJson(row, "problem", Problem.class),
                row.getInt("replicas"),
                Columns.optionalTime(row, "answered_at"),
                Columns.optionalJson(row, "reported", Reported.class));
    }
}
