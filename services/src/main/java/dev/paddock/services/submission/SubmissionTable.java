package dev.paddock.services.submission;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.paddock.model.evaluation.SafetyScore;
import dev.paddock.model.history.Event;
import dev.paddock.model.history.EventType;
import dev.paddock.model.history.HistoryEntry;
import dev.paddock.model.load.Profile;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.problem.ConflictException;
import dev.paddock.model.problem.NotFoundException;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.subject.DeploymentName;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.subject.Topic;
import dev.paddock.model.submission.ModelFacts;
import dev.paddock.model.submission.RankingRule;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.targets.TargetId;
import dev.paddock.services.db.StoredProblem;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.db.WorkspaceTable;
import dev.paddock.services.deployment.DeploymentTable;
import dev.paddock.services.deployment.HoldTable;
import dev.paddock.services.history.EventTable;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes submissions. {@link SubmissionSearch} reads them. */
public record SubmissionTable(Transaction tx) {

    /** It is in an index, whose entries PostgreSQL limits. */
    private static final int MAX_SEARCH_TEXT = 600;

    private static final String RANKING = "ranked_output_tokens";

    /** In a write, that id stays free until the commit. */
    public SubmissionId nextId(Spec spec) {
        int next = tx.sql()
                .select("SELECT coalesce(max(version), 0) + 1 FROM submissions WHERE stem = ?", spec.stem())
                .mapTo(int.class)
                .one();
        return Stream.iterate(next, version -> version + 1)
                .map(version -> new SubmissionId(spec.stem(), version))
                .filter(this::isFree)
                .findFirst()
                .orElseThrow();
    }

    /** With a deployment of its own. */
    public Submission create(Spec spec, TargetId target, String actor, String reason) {
        Submission created = Submission.pending(nextId(spec), target, spec, tx.now());
        new DeploymentTable(tx).create(requireNonNull(created.deployment()));
        insert(created, created.deploymentName(), actor, reason);
        return created;
    }

    /** On the deployment of another, whose server it needs from now on. */
    Submission createBeside(Submission host, Spec spec, String actor, String reason) {
        SubmissionId id = nextId(spec);
        insert(Submission.pending(id, host.targetId(), spec, tx.now()), host.deploymentName(), actor, reason);
        new HoldTable(tx).set(host.deploymentName(), id, HoldTable.Hold.SERVER);
        // Until now it may have followed from the spec of its only submission.
        new DeploymentTable(tx).setCapacity(host.deploymentName(), host.capacity());
        return get(id);
    }

    /** @throws BadInputException if there is no such submission */
    public Submission get(SubmissionId id) {
        return new SubmissionSearch(tx).submission(id);
    }

    /**
     * What an earlier request with this idempotency key created.
     *
     * @throws ConflictException if that was another request
     */
    public Optional<SubmissionId> createdWith(String actor, String key, String digest) {
        tx.lock("idempotency " + actor + " " + key);
        return tx.sql()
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
        tx.sql()
                .execute(
                        "INSERT INTO idempotency_keys (actor, name, digest, submission_id) VALUES (?, ?, ?, ?)",
                        actor,
                        key,
                        digest,
                        id);
    }

    /** Adds to its history. */
    public void record(SubmissionId id, String actor, Event event, String reason) {
        String target = tx.sql()
                .select("SELECT target FROM submissions WHERE id = ?", id)
                .mapTo(String.class)
                .one();
        new EventTable(tx).add(id, target, actor, event, reason);
    }

    /** Changes the status, replaces the failure, and records who and why in the history. */
    public void setStatus(SubmissionId id, Status status, @Nullable Problem failure, String actor, String reason) {
        set(id, "status", status);
        set(id, "problem", StoredProblem.COLUMN.write(failure, tx.secrets()));
        boolean cancelled = status == Status.FAILED && !actor.equals(HistoryEntry.ENGINE);
        record(id, actor, Event.of(cancelled ? EventType.CANCELLED : status.eventType()), reason);
    }

    void setProtected(SubmissionId id, boolean isProtected, String actor, String reason) {
        set(id, "protected", isProtected);
        record(id, actor, Event.of(isProtected ? EventType.PROTECTED : EventType.UNPROTECTED), reason);
    }

    public void setFacts(SubmissionId id, ModelFacts facts) {
        set(id, "architecture", facts.architecture());
        set(id, "num_parameters", facts.parameters());
        set(id, "revision", facts.revision());
        set(id, "runtime", facts.runtime());
        set(
                id,
                "chat_template",
                facts.chatTemplate() == null ? null : StoredChatTemplate.COLUMN.write(facts.chatTemplate()));
    }

    /** The median latency that tables show and sort by. */
    public void setP50(SubmissionId id, double seconds) {
        set(id, "p50_s", seconds);
    }

    public void setSafety(SubmissionId id, @Nullable SafetyScore score) {
        set(id, "safety_score", StoredSafetyScore.COLUMN.write(score, tx.secrets()));
    }

    /** A complete one, which takes the draft's place. */
    public void setProfile(SubmissionId id, Profile profile) {
        set(id, "profile", StoredProfile.COLUMN.write(profile, tx.secrets()));
        set(id, "profile_draft", null);
    }

    /** The profile under way. */
    public void setProfileDraft(SubmissionId id, Profile draft) {
        set(id, "profile_draft", StoredProfile.COLUMN.write(draft, tx.secrets()));
    }

    public Optional<Profile> profileDraft(SubmissionId id) {
        return tx.sql()
                .select("SELECT profile_draft FROM submissions WHERE id = ?", id)
                .mapTo(String.class)
                .findOne()
                .map(json -> StoredProfile.COLUMN.read(json, id));
    }

    /** Has {@code previous} deactivated when {@code id} is first deployed. */
    void setReplaces(SubmissionId id, SubmissionId previous) {
        set(id, "replaces", previous.toString());
    }

    /** The version that it replaces, once: a later reactivation must not end that version again. */
    Optional<SubmissionId> takeReplaced(SubmissionId id) {
        Optional<String> previous = tx.sql()
                .select("SELECT replaces FROM submissions WHERE id = ?", id)
                .mapTo(String.class)
                .findOne();
        set(id, "replaces", null);
        return previous.map(SubmissionId::parse);
    }

    void setExpectedRevision(SubmissionId id, String revision) {
        set(id, "expected_revision", revision);
    }

    /** For a resubmission, the commit that its user was told of. */
    Optional<String> expectedRevision(SubmissionId id) {
        return tx.sql()
                .select("SELECT expected_revision FROM submissions WHERE id = ?", id)
                .mapTo(String.class)
                .findOne();
    }

    public void markUnsafe(SubmissionId id) {
        set(id, "unsafe", true);
    }

    /** Whether it was removed as unsafe, and no operator has brought it back since. */
    public boolean removedAsUnsafe(SubmissionId id) {
        return tx.sql()
                .select("SELECT unsafe FROM submissions WHERE id = ?", id)
                .mapTo(boolean.class)
                .one();
    }

    void markStarted(SubmissionId id, boolean byDeveloper) {
        set(id, "started_by_developer", byDeveloper);
        set(id, "unsafe", false);
    }

    public RankingRule rankingRule() {
        return new WorkspaceTable(tx)
                .preference(RANKING)
                .flatMap(RankingRule::parse)
                .orElse(RankingRule.DEFAULT);
    }

    public void setRankingRule(RankingRule rule) {
        new WorkspaceTable(tx).setPreference(RANKING, rule.toString());
        tx.changed(Topic.STATE);
    }

    public static NotFoundException unknown(SubmissionId id) {
        return new NotFoundException("There is no submission " + id + " in this workspace. See `paddock list`.");
    }

    static String searchText(SubmissionId id, Spec spec) {
        String text = Stream.of(id.toString(), spec.modelName(), spec.developerUid(), spec.modelRepo())
                .filter(Objects::nonNull)
                .collect(joining("\n"))
                .toLowerCase(Locale.ROOT);
        return text.substring(0, Math.min(text.length(), MAX_SEARCH_TEXT));
    }

    private void insert(Submission created, DeploymentName deployment, String actor, String reason) {
        SubmissionId id = created.id();
        Spec spec = created.spec();
        tx.sql()
                .execute(
                        """
   INSERT INTO submissions (id, stem, version, resource_name, deployment, target, target_kind, spec, developer, search_text, status, protected, created_at)
   VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 'pending', FALSE, ?)""",
                        id,
                        id.stem(),
                        id.version(),
                        DeploymentName.createdFor(id),
                        deployment,
                        created.target(),
                        created.targetId().kind(),
                        StoredSpec.COLUMN.write(spec),
                        spec.developerUid(),
                        searchText(id, spec),
                        tx.now());
        new EventTable(tx).add(id, created.target(), actor, Event.of(EventType.PENDING), reason);
        tx.changed(Topic.STATE, id);
    }

    /** The stems a-b and a--b give the same names, and one must never adopt or remove the other's server. */
    private boolean isFree(SubmissionId id) {
        DeploymentName name = DeploymentName.createdFor(id);
        tx.lockAll(List.of(id.key(), name.key()));
        return tx.sql()
                .select("SELECT count(*) = 0 FROM submissions WHERE id = ? OR resource_name = ?", id, name)
                .mapTo(boolean.class)
                .one();
    }

    /** @param column a literal of this class, never a user's text */
    private void set(SubmissionId id, String column, @Nullable Object value) {
        tx.lock(id);
        tx.sql().execute("UPDATE submissions SET " + column + " = ? WHERE id = ?", value, id);
        tx.changed(Topic.STATE, id);
    }
}
