package dev.paddock.services.submission;

import dev.paddock.model.evaluation.SafetyScore;
import dev.paddock.model.load.Profile;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.rating.Pool;
import dev.paddock.model.rating.Rating;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Listing;
import dev.paddock.model.submission.RankingRule;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.text.Units;
import dev.paddock.services.db.Columns;
import dev.paddock.services.db.Transaction;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;

/** Submissions together with their current runs, filtered, sorted and paged by the database. */
public final class SubmissionSearch {
    private final Transaction tx;

    public SubmissionSearch(Transaction tx) {
        this.tx = tx;
    }

    /** @throws BadInputException if there is no such submission */
    public SubmissionState state(SubmissionId id) {
        return states(tx.sql.select("SELECT * FROM submissions WHERE id = ?", id.toString())).stream()
                .findFirst()
                .orElseThrow(() -> SubmissionTable.unknown(id));
    }

    /** @param developer null for everyone's */
    public List<SubmissionState> page(SubmissionQuery query, @Nullable String developer) {
        String status = query.status() == null ? "" : " AND status = '" + Units.word(query.status()) + "'";
        String sorted = orderBy(query);
        // The ids come from an index alone, and only the page's rows are read.
        return states(matching(
                "SELECT * FROM submissions WHERE id IN (SELECT id",
                query.text(),
                developer,
                status + sorted + " LIMIT " + query.limit() + " OFFSET " + query.offset() + ")" + sorted));
    }

    /** How many of all submissions come before this one in the query's order; 0 if there is no such submission. */
    public int position(SubmissionId id, SubmissionQuery query) {
        return tx.sql
                .select(
                        "SELECT n - 1 FROM (SELECT id, row_number() OVER (" + orderBy(query)
                                + ") AS n FROM submissions) numbered WHERE id = ?",
                        id.toString())
                .mapTo(int.class)
                .findOne()
                .orElse(0);
    }

    /** All that match, the newest first. Only those with something more to tell than their row are read in full. */
    public List<Listing> listing(String text) {
        Map<SubmissionId, SubmissionState> telling = states(
                        matching(
                                "SELECT *",
                                text,
                                null,
                                " AND (status = 'failed' OR problem IS NOT NULL OR reported IS NOT NULL OR id IN (SELECT submission_id FROM runs WHERE finished_at IS NULL))"))
                .stream()
                .collect(Collectors.toMap(SubmissionState::id, state -> state));
        Map<String, Rating> ratings = tx.ratings().ofSubmissions(Pool.PEOPLE);
        return matching(
                        "SELECT stem, version, status, protected, target, developer, num_parameters, p50_s, created_at",
                        text,
                        null,
                        " ORDER BY created_at DESC, version DESC, id")
                .map((row, _) -> {
                    var id = new SubmissionId(row.getString("stem"), row.getInt("version"));
                    SubmissionState state = telling.get(id);
                    Long parameters = Columns.optionalLong(row, "num_parameters");
                    return state != null
                            ? Listing.of(state)
                            : new Listing(
                                    id,
                                    Columns.word(row, "status", Status.class),
                                    row.getBoolean("protected"),
                                    false,
                                    row.getString("target"),
                                    row.getString("developer"),
                                    parameters == null ? null : Units.parameters(parameters),
                                    null,
                                    Columns.optionalDouble(row, "p50_s"),
                                    ratings.get(id.toString()),
                                    Columns.time(row, "created_at"));
                })
                .list();
    }

    /** How many submissions of each status match the text. */
    public Map<Status, Integer> counts(String text) {
        var counts = new EnumMap<Status, Integer>(Status.class);
        // With words to look for, the expression keeps SQLite from going by the index of statuses to every wide row.
        String status = text.isBlank() ? "status" : "status || ''";
        matching("SELECT " + status + " AS status, count(*) AS n", text, null, " GROUP BY 1")
                .map((row, _) -> Map.entry(Columns.word(row, "status", Status.class), row.getInt("n")))
                .forEach(entry -> counts.put(entry.getKey(), entry.getValue()));
        return counts;
    }

    /** How many of those that Paddock has run have each status. */
    public Map<Status, Long> ownCounts() {
        return tx.sql
                .select("SELECT status, count(*) AS n FROM submissions WHERE target <> 'imported' GROUP BY status")
                .map((row, _) -> Map.entry(Columns.word(row, "status", Status.class), row.getLong("n")))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** How many of a developer's are not torn down, and so may hold GPUs or weights. */
    public int heldBy(String developer) {
        return tx.sql
                .select(
                        "SELECT count(*) FROM submissions WHERE developer = ? AND status <> 'torndown' AND target <> 'imported'",
                        developer)
                .mapTo(int.class)
                .one();
    }

    /** Those that have a server or an open run. */
    public List<SubmissionState> active() {
        return states(tx.sql.select("""
                SELECT * FROM submissions
                WHERE (status = 'deployed' AND target <> 'imported') OR id IN (SELECT submission_id FROM runs WHERE finished_at IS NULL)
                ORDER BY created_at"""));
    }

    /** Those that have a rating in the pool. */
    public List<SubmissionState> rated(Pool pool) {
        return states(tx.sql.select(
                "SELECT * FROM submissions WHERE id IN (SELECT name FROM ratings WHERE pool = ?)", Units.word(pool)));
    }

    /** Those that are deployed on the target, or could be reactivated there. */
    public List<SubmissionState> kept(String target) {
        return states(tx.sql.select(
                "SELECT * FROM submissions WHERE target = ? AND status IN ('deployed', 'inactive') ORDER BY created_at, id",
                target));
    }

    public Set<SubmissionId> changedAfter(long change) {
        return tx.sql
                .select("SELECT id FROM submissions WHERE last_change > ?", change)
                .map((row, _) -> SubmissionId.parse(row.getString(1)))
                .set();
    }

    private static String orderBy(SubmissionQuery query) {
        String direction = query.descending() ? " DESC" : " ASC";
        String order = switch (query.sort()) {
            case STATUS -> "status" + direction;
            case ID -> "stem" + direction + ", version" + direction;
            case DEVELOPER -> "lower(developer)" + direction + " NULLS LAST";
            case SIZE -> "num_parameters" + direction + " NULLS LAST";
            case P50 -> "p50_s" + direction + " NULLS LAST";
            case ELO ->
                "CASE WHEN id IN (SELECT name FROM ratings WHERE pool IN ('people', 'reported')) THEN (SELECT elo FROM ratings WHERE pool IN ('people', 'reported') AND name = submissions.id ORDER BY pool LIMIT 1) END"
                        + direction + " NULLS LAST";
            case CREATED -> "created_at" + direction + ", version" + direction;
        };
        return " ORDER BY " + order + ", created_at DESC, id";
    }

    private Query matching(String select, String text, @Nullable String developer, String rest) {
        List<String> patterns = Columns.wordPatterns(text);
        return tx.sql.select(
                select + " FROM submissions WHERE TRUE" + " AND search_text LIKE ? ESCAPE '!'".repeat(patterns.size())
                        + (developer == null ? "" : " AND developer = ?") + rest,
                Stream.concat(patterns.stream(), Stream.ofNullable(developer)).toArray());
    }

    public List<SubmissionState> states(Query query) {
        record Row(
                Submission submission,
                @Nullable Double p50,
                @Nullable SafetyScore safety,
                @Nullable Profile profile) {}
        List<Row> rows = query.map((row, _) -> new Row(
                        SubmissionTable.read(row),
                        Columns.optionalDouble(row, "p50_s"),
                        Columns.optionalJson(row, "safety_score", SafetyScore.class),
                        Columns.optionalJson(row, "profile", Profile.class)))
                .list();
        List<SubmissionId> ids = rows.stream().map(row -> row.submission().id()).toList();
        var runs = tx.runs().current(ids);
        Set<String> readOnly = tx.targets().readOnly();
        RankingRule ranking = tx.workspace().rankingRule();
        var ratings = new HashMap<>(tx.ratings().of(Pool.REPORTED, ids));
        ratings.putAll(tx.ratings().of(Pool.PEOPLE, ids));
        return rows.stream()
                .map(row -> new SubmissionState(
                        row.submission(),
                        runs.getOrDefault(row.submission().id(), List.of()),
                        row.p50(),
                        ratings.get(row.submission().id().toString()),
                        row.safety(),
                        row.profile(),
                        readOnly.contains(row.submission().target()),
                        ranking))
                .toList();
    }
}
