package dev.paddock.services.submission;

import static java.util.stream.Collectors.joining;

import dev.paddock.model.deployment.Deployment;
import dev.paddock.model.engine.Run;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.rating.Pool;
import dev.paddock.model.rating.Rating;
import dev.paddock.model.subject.DeploymentName;
import dev.paddock.model.subject.Subject;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Listing;
import dev.paddock.model.submission.Membership;
import dev.paddock.model.submission.ModelFacts;
import dev.paddock.model.submission.RankingRule;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.text.Units;
import dev.paddock.services.db.Columns;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.deployment.DeploymentTable;
import dev.paddock.services.deployment.GpuTable;
import dev.paddock.services.endpoint.records.EndpointTable;
import dev.paddock.services.engine.RunTable;
import dev.paddock.services.targets.TargetTable;
import java.time.Instant;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;

/** Submissions together with their current runs, filtered, sorted and paged by the database. */
public record SubmissionSearch(Transaction tx) {
    /** An SQL expression over {@code submissions}. The store's JSON has no spaces, and a quotation mark inside any text of it is escaped. */
    public static final String QUANTIZATION = Spec.QUANTIZATIONS.stream()
            .map(name -> " WHEN spec LIKE '%\"quantization\":\"" + name + "\"%' THEN '" + name + "'")
            .collect(joining("", "CASE", " END"));

    /** The table is sorted by rating, so that one figure is read straight from the rating feature. */
    private static final String RATINGS = "SELECT ratings.*, rating_group AS \"group\" FROM ratings WHERE ";

    /** @throws BadInputException if there is no such submission */
    public SubmissionState state(SubmissionId id) {
        tx.lock(id);
        return states(tx.sql().select("SELECT * FROM submissions WHERE id = ?", id)).stream()
                .findFirst()
                .orElseThrow(() -> SubmissionTable.unknown(id));
    }

    /** @param developer null for everyone's */
    public List<SubmissionState> page(SubmissionQuery query, @Nullable String developer) {
        String status = query.status() == null ? "" : " AND status = '" + Units.word(query.status()) + "'";
        String sorted = FilterQueries.orderBy(query);
        // The ids come from an index alone, and only the page's rows are read.
        return states(new FilterQueries(tx)
                .matching(
                        "SELECT * FROM submissions WHERE id IN (SELECT id",
                        query,
                        developer,
                        status + sorted + " LIMIT " + query.limit() + " OFFSET " + query.offset() + ")" + sorted));
    }

    /** Of all that match, in the query's order, whatever their status. */
    public List<SubmissionId> ids(SubmissionQuery query) {
        return new FilterQueries(tx)
                .matching("SELECT id", query, null, FilterQueries.orderBy(query))
                .mapTo(SubmissionId.class)
                .list();
    }

    /** How many come before this one in the query's order, whatever their status; empty if the query does not match it. */
    Optional<Integer> position(SubmissionId id, SubmissionQuery query) {
        return new FilterQueries(tx)
                .matching(
                        "SELECT place FROM (SELECT id, row_number() OVER (" + FilterQueries.orderBy(query)
                                + ") - 1 AS place",
                        query,
                        null,
                        ") places WHERE id = ?",
                        id)
                .mapTo(int.class)
                .findOne();
    }

    /** In the order given. Their ended runs are most of what there is to read and are left out, so they tell no stages. */
    public List<SubmissionState> withOpenRuns(List<SubmissionId> ids) {
        Map<SubmissionId, SubmissionState> found = states(
                        tx.sql()
                                .createQuery("SELECT * FROM submissions WHERE id IN (<ids>)")
                                .bindList("ids", ids),
                        _ -> new RunTable(tx).open())
                .stream()
                .collect(Collectors.toMap(SubmissionState::id, state -> state));
        return ids.stream().flatMap(id -> Stream.ofNullable(found.get(id))).toList();
    }

    /** How many submissions of each status the query would match. */
    public Map<Status, Integer> counts(SubmissionQuery query) {
        var counts = new EnumMap<Status, Integer>(Status.class);
        // With words to look for, the expression keeps SQLite from going by the index of statuses to every wide row.
        String status = query.text().isBlank() && query.target() == null ? "status" : "status || ''";
        new FilterQueries(tx)
                .matching("SELECT " + status + " AS status, count(*) AS n", query, null, " GROUP BY 1")
                .map(row -> Map.entry(row.getColumn("status", Status.class), row.getColumn("n", Integer.class)))
                .forEach(entry -> counts.put(entry.getKey(), entry.getValue()));
        return counts;
    }

    /** How many of those that Paddock has run have each status. */
    public Map<Status, Long> ownCounts() {
        return tx.sql()
                .select("SELECT status, count(*) AS n FROM submissions WHERE target_kind <> 'imported' GROUP BY status")
                .map(row -> Map.entry(row.getColumn("status", Status.class), row.getColumn("n", Long.class)))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** How many of a developer's are not torn down, and so may hold GPUs or weights. */
    public int heldBy(String developer) {
        tx.lock("developer " + developer);
        return tx.sql()
                .select(
                        "SELECT count(*) FROM submissions WHERE developer = ? AND status <> 'torndown' AND target_kind <> 'imported'",
                        developer)
                .mapTo(int.class)
                .one();
    }

    /** Those that have a server or an open run. */
    public List<SubmissionState> active() {
        return states(tx.sql().select("""
                SELECT * FROM submissions
                WHERE (status = 'deployed' AND target_kind <> 'imported') OR id IN (SELECT subject FROM runs WHERE finished_at IS NULL)
                ORDER BY created_at"""));
    }

    /** Those that have a rating in the pool. */
    public List<SubmissionState> rated(Pool pool) {
        return states(tx.sql()
                .select("SELECT * FROM submissions WHERE id IN (SELECT name FROM ratings WHERE pool = ?)", pool));
    }

    /** Those that are deployed on the target, or could be reactivated there. */
    public List<SubmissionState> kept(String target) {
        return states(tx.sql()
                .select(
                        "SELECT * FROM submissions WHERE target = ? AND status IN ('deployed', 'inactive') ORDER BY created_at, id",
                        target));
    }

    /** Those that are not torn down, the oldest first. */
    public List<SubmissionId> on(String target) {
        return tx.sql()
                .select(
                        "SELECT id FROM submissions WHERE target = ? AND status <> 'torndown' ORDER BY created_at",
                        target)
                .mapTo(SubmissionId.class)
                .list();
    }

    /** The newest failed submissions that no later version has followed. */
    public List<SubmissionState> failures(int limit) {
        return states(tx.sql().select("""
        SELECT * FROM submissions s WHERE status = 'failed' AND target_kind <> 'imported'
        AND NOT EXISTS (SELECT 1 FROM submissions WHERE stem = s.stem AND version > s.version)
        ORDER BY created_at DESC LIMIT ?""", limit));
    }

    /** Those that may have a profile, the oldest first. */
    public List<SubmissionId> profiled() {
        return tx.sql()
                .select(
                        "SELECT id FROM submissions WHERE profile IS NOT NULL OR reported IS NOT NULL ORDER BY created_at, version")
                .mapTo(SubmissionId.class)
                .list();
    }

    /** All that match, the newest first. Only those with something more to tell than their row are read in full. */
    List<Listing> listing(SubmissionQuery query) {
        record Row(
                SubmissionId id,
                Status status,
                boolean isProtected,
                String target,
                @Nullable String developer,
                @Nullable Long numParameters,
                @Nullable Double median,
                Instant createdAt) {}
        Map<SubmissionId, SubmissionState> telling = states(
                        new FilterQueries(tx)
                                .matching(
                                        "SELECT *",
                                        query,
                                        null,
                                        " AND (status IN ('failed', 'deployed') OR reported IS NOT NULL OR id IN (SELECT subject FROM runs WHERE finished_at IS NULL))"))
                .stream()
                .collect(Collectors.toMap(SubmissionState::id, state -> state));
        Map<String, Rating> ratings =
                ratings(tx.sql().select(RATINGS + "pool = 'people' AND name IN (SELECT id FROM submissions)"));
        return new FilterQueries(tx)
                .matching(
                        "SELECT id, status, protected AS is_protected, target, developer, num_parameters, p50_s AS median, created_at",
                        query,
                        null,
                        " ORDER BY created_at DESC, version DESC, id")
                .mapTo(Row.class)
                .map(row -> Optional.ofNullable(telling.get(row.id()))
                        .map(Listing::of)
                        .orElseGet(() -> new Listing(
                                row.id(),
                                row.status(),
                                row.isProtected(),
                                false,
                                row.target(),
                                row.developer(),
                                row.numParameters() == null ? null : Units.parameters(row.numParameters()),
                                null,
                                row.median(),
                                ratings.get(row.id().toString()),
                                row.createdAt())))
                .list();
    }

    public Map<SubmissionId, Submission> submissions(Collection<SubmissionId> ids) {
        List<StoredSubmission> rows = Columns.inBatches(ids)
                .flatMap(some -> tx
                        .sql()
                        .createQuery("SELECT * FROM submissions WHERE id IN (<ids>)")
                        .bindList("ids", some)
                        .mapTo(StoredSubmission.class)
                        .list()
                        .stream())
                .toList();
        Map<DeploymentName, Deployment> deployments = deploymentsOf(rows);
        return rows.stream()
                .collect(Collectors.toMap(
                        StoredSubmission::id, row -> row.parse(deployments).submission()));
    }

    Submission submission(SubmissionId id) {
        tx.lock(id);
        return Optional.ofNullable(submissions(List.of(id)).get(id)).orElseThrow(() -> SubmissionTable.unknown(id));
    }

    /** What the check of any submission on this deployment has found, even of one that is torn down since. */
    Optional<ModelFacts> factsOn(DeploymentName deployment) {
        return submissions(tx.sql()
                        .select(
                                "SELECT id FROM submissions WHERE deployment = ? AND architecture IS NOT NULL LIMIT 1",
                                deployment)
                        .mapTo(SubmissionId.class)
                        .list())
                .values()
                .stream()
                .findFirst()
                .map(Submission::facts);
    }

    private List<SubmissionState> states(Query query) {
        return states(query, new RunTable(tx)::current);
    }

    private List<SubmissionState> states(Query query, Function<List<SubmissionId>, Map<Subject, List<Run>>> runsOf) {
        List<StoredSubmission> rows = query.mapTo(StoredSubmission.class).list();
        if (rows.isEmpty()) {
            return List.of();
        }
        List<SubmissionId> ids = rows.stream().map(StoredSubmission::id).toList();
        Map<DeploymentName, Deployment> deployments = deploymentsOf(rows);
        Map<Subject, List<Run>> runs = runsOf.apply(ids);
        Set<String> readOnly = new TargetTable(tx).readOnly();
        RankingRule ranking = new SubmissionTable(tx).rankingRule();
        Map<SubmissionId, List<Membership>> endpoints = new EndpointTable(tx).memberships();
        Map<SubmissionId, List<String>> tags = new TagTable(tx).of(ids);
        Map<DeploymentName, Integer> gpus = new GpuTable(tx).heldByDeployment();
        var ratings = new HashMap<String, Rating>();
        Columns.inBatches(ids)
                .forEach(some -> ratings.putAll(ratings(tx.sql()
                        .createQuery(RATINGS + "pool IN ('people', 'reported') AND name IN (<ids>) ORDER BY pool")
                        .bindList("ids", some))));
        return rows.stream()
                .map(row -> {
                    StoredSubmission.Parsed parsed = row.parse(deployments);
                    return new SubmissionState(
                            parsed.submission(),
                            runs.getOrDefault(row.id(), List.of()),
                            row.p50Seconds(),
                            ratings.get(row.id().toString()),
                            parsed.safety(),
                            parsed.profile(),
                            readOnly.contains(row.target()),
                            ranking,
                            endpoints.getOrDefault(row.id(), List.of()),
                            tags.getOrDefault(row.id(), List.of()),
                            row.deployment() != null
                                            && (row.status() == Status.PENDING || row.status() == Status.DEPLOYED)
                                    ? gpus.getOrDefault(row.deployment(), 0)
                                    : 0);
                })
                .toList();
    }

    private Map<DeploymentName, Deployment> deploymentsOf(List<StoredSubmission> rows) {
        return new DeploymentTable(tx)
                .all(rows.stream()
                        .flatMap(row -> Stream.ofNullable(row.deployment()))
                        .collect(Collectors.toSet()));
    }

    /** Each name's first. */
    private static Map<String, Rating> ratings(Query query) {
        return query.mapTo(Rating.class).collect(Collectors.toMap(Rating::name, rating -> rating, (first, _) -> first));
    }
}
